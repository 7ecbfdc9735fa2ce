"""What a word says of the clause that it governs: "knows that", "claims that", "failed to". All are lemmas."""

from aser_rdf.english.spelling import word_set
from aser_rdf.model import Factuality

ASSERTED, HEDGED, REPORTED, SUPPOSED, COMMANDED = Factuality


def _table(classes: dict[Factuality, str]) -> dict[str, Factuality]:
    return {word: factuality for factuality, members in classes.items() for word in word_set(members)}


#: Verbs, adjectives and nouns with a finite clause. With any other, the clause is supposed.
THAT = _table({
    ASSERTED: """
        amazing ascertain aware be clear conclude conclusion confirm demonstrate determination determine discover
        discovery establish evidence evident fact find finding forget funny glad happen happy identify interesting know
        knowledge learn lucky mean news note notice observation observe obvious perceive pleased problem proof proud
        prove realise realization realize reason recall recognise recognize recollect regret remember result reveal sad
        see show sorry surprise surprised surprising true truth turn understand unfortunate verify
    """,
    HEDGED: """
        apparent appear assume assumption belief believe bet certain chance estimate fear afraid feel figure gather
        guess hypothesis hypothesize imply indicate indication likelihood likely plausible possibility possible presume
        probable reckon seem sign speculate suggest suppose sure suspect suspicion theorize theory think
    """,
    REPORTED: """
        acknowledge add admit advise agree allegation allege announce answer argue assert assertion assure boast call
        claim complain complaint concede confess contend continue cry decide declare exclaim explain hear inform insist
        legend maintain mention murmur mutter notification notify promise pronounce read remark remind repeat reply
        report respond rumor rumour say scream shout state statement story swear teach tell testify warn whisper write
    """,
    COMMANDED: "ask demand essential important necessary order propose recommend request require urge",
})  # fmt: skip

#: Verbs and adjectives with an infinitive or a gerund. With any other, it is supposed: "wanted to leave".
TO = _table({
    ASSERTED: """
        able admit allow begin cause compel conclude confirm continue determine discover drive enable end enjoy
        establish feel find finish force get go happen have hear help identify keep know lead leave let make manage
        notice observe permit proceed prompt prove regret remember resume reveal see send show start tend turn watch
    """,
    HEDGED: "appear assume believe consider estimate indicate likely presume seem suspect think",
    REPORTED: "allege claim report rumor rumour say",
    COMMANDED: "advise ask beg command direct instruct order recommend request require tell urge warn",
})  # fmt: skip

ADVERBS = _table({
    HEDGED: """
        apparently arguably conceivably evidently likely maybe perhaps possibly potentially presumably probably
        seemingly
    """,
    REPORTED: "allegedly ostensibly purportedly reportedly reputedly supposedly",
    SUPPOSED: "hopefully hypothetically ideally theoretically",
})  # fmt: skip

#: As in "the likely cause".
ADJECTIVES = _table({
    HEDGED: "apparent likely possible potential presumed probable suspected",
    REPORTED: "alleged purported supposed",
})  # fmt: skip

#: Words whose clause is true even where they are negated or supposed: "he did not know that it leaked".
FACTIVE = word_set("aware forget glad know notice realise realize regret remember sorry surprised surprising unaware")
#: Words that say that their clause is not so.
DENYING = word_set("""
    baseless contest contradict debunk deny disbelieve discount discredit dismiss dispel disprove dispute doubt doubtful
    fabricate fabrication fake fallacy false falsehood groundless hoax implausible impossible improbable inaccurate
    incorrect lie misconception myth nonsense pretend rebut refute reject retract unfounded unlikely unproven
    unsubstantiated untrue wrong
""")
#: Words that say that their infinitive or gerund did not happen.
FAILING = word_set("avoid decline deny fail failure forget inability neglect pretend refuse unable unlikely")
#: Words that turn a report into a denial: "falsely claims", "the mistaken belief".
FALSELY = word_set("""
    baseless bogus erroneous erroneously fake false falsely incorrect incorrectly mistaken mistakenly unfounded
    wrong wrongly
""")
#: Verbs whose "from" phrase does not happen: "kept them from leaving".
PREVENTING = word_set("ban bar block deter discourage forbid hinder keep prevent prohibit protect refrain save stop")
#: Verbs that keep their "before" clause from happening: "he died before he finished it".
FORESTALLING = word_set("arrest catch contain defuse destroy die extinguish intercept kill stop")
#: Words that leave a claim with next to no support: "little evidence".
SCANT = word_set("few insufficient little scant")
