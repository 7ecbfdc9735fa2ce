"""Search terms: one spelling for all forms of a word, so that "The dogs were barking" finds ``dog bark``.

This takes no parser, because a suggestion is wanted within milliseconds and for half a sentence. Labels and searches
go through the same rules, so a rule that joins two words too many costs little.
"""

import re
import unicodedata
from functools import lru_cache

#: Each word, with its irregular forms.
_FORMS = """
    be:am,is,are,was,were,been,being,m,re,s have:has,had,ve do:does,did,done,doing will:ll,wo would:d can:ca
    i:me he:him she:her we:us they:them man:men woman:women child:children foot:feet tooth:teeth mouse:mice
    goose:geese wife:wives knife:knives wolf:wolves die:dying,died lie:lying,lied,lay,lain,laid use:used,using
    arise:arose,arisen awake:awoke bear:bore,borne beat:beaten become:became begin:began,begun bend:bent bind:bound
    bite:bit,bitten bleed:bled blow:blew,blown break:broke,broken bring:brought build:built burn:burnt buy:bought
    catch:caught choose:chose,chosen cling:clung come:came creep:crept deal:dealt dig:dug draw:drew,drawn
    dream:dreamt drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought
    find:found flee:fled fling:flung fly:flew,flown forbid:forbade,forbidden forget:forgot,forgotten
    forgive:forgave,forgiven freeze:froze,frozen get:got,gotten give:gave,given go:goes,going,went,gone
    grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held keep:kept kneel:knelt know:knew,known lead:led
    leap:leapt learn:learnt leave:left lend:lent light:lit lose:lost make:made mean:meant meet:met pay:paid
    ride:rode,ridden ring:rang,rung rise:rose,risen run:ran say:said see:saw,seen seek:sought sell:sold send:sent
    shake:shook,shaken shine:shone shoot:shot show:shown shrink:shrank sing:sang,sung sink:sank,sunk sit:sat
    sleep:slept slide:slid smell:smelt speak:spoke,spoken spend:spent spill:spilt spin:spun spring:sprang,sprung
    stand:stood steal:stole,stolen stick:stuck sting:stung strike:struck swear:swore,sworn sweep:swept swim:swam,swum
    swing:swung take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown
    understand:understood wake:woke,woken wear:wore,worn weep:wept win:won write:wrote,written
"""
_BASE = {form: word for word, forms in re.findall(r"(\w+):(\S+)", _FORMS) for form in forms.split(",")}

#: Labels leave out articles, and the auxiliaries of the perfect and the progressive. People type them.
_SLIGHT = frozenset({"a", "an", "the", "be", "hav", "do"})

#: As terms. Sharing only these with a label is no likeness.
PRONOUNS = frozenset({"i", "you", "he", "she", "it", "we", "they", "personx", "personi"})


def terms(text: str) -> list[str]:
    """The terms of a label or a search.

    >>> terms("She didn't eat the apples"), terms("she do not eat apple")
    (['she', 'do', 'not', 'eat', 'the', 'appl'], ['she', 'do', 'not', 'eat', 'appl'])
    """
    text = text.casefold()
    if not text.isascii():
        text = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    text = re.sub(r"n['’]t\b|(?<=\bcan)not\b", " not", text)
    return [_stem(word) for word in re.findall(r"[^\W_]+", text)]


def essential(words: list[str]) -> list[str]:
    """The terms that a match must have."""
    return [word for word in words if word not in _SLIGHT] or words


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word in _BASE:
        word = _BASE[word]
    elif inflected := re.fullmatch(r"(.{2,}[^su])s|(.+[^e])ed|(.{2,})ing", word):
        rest = inflected[inflected.lastindex or 0]
        # "shed" and "bring" only look inflected.
        word = _stem(rest) if re.search("[aeiouy]", rest) else word
    if not word.isalpha():
        return word
    # What an ending changes in its word: "baking", "running", "cried".
    return re.sub(r"(?<=[^aeiou])y$", "i", re.sub(r"(?<=...)e$|(?<=.(.))\1$", "", word))
