"""The closed classes of English words that the rules refer to. All are lower-case lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
NEGATORS = _words("not never no nobody nothing none neither nowhere noone hardly scarcely")

#: Adverbs that link, hedge, stress or date a clause. Its event is the same without them.
DISCOURSE_ADVERBS = _words("""
    absolutely accordingly actually additionally afterward afterwards again ago already also alternatively altogether
    anyhow anyway anyways apparently as basically besides certainly clearly consequently conversely currently definitely
    doubtless earlier either else especially essentially even eventually ever evidently exactly finally first firstly
    fortunately frankly further furthermore hence honestly however immediately indeed initially instead just kinda later
    lately likewise literally meantime meanwhile merely moreover namely naturally nevertheless next nonetheless now
    obviously once only originally otherwise overall personally please plus presently pretty previously quite rather
    really recently secondly seriously similarly simply so somehow soon specifically still subsequently suddenly sure
    surely then thereafter thereby therefore thereupon though thus too totally truly ultimately unfortunately very yes yet
""")
#: Adverbs that weaken what is claimed, and are kept wherever they stand.
HEDGES = _words("almost nearly barely rarely seldom maybe perhaps possibly hopefully") | NEGATORS
#: The only adverbs kept on an adjective: "very hungry" is "hungry", but "too hungry" is not.
DEGREES = _words("too more most less least enough as how") | HEDGES
#: A preposition and its object that work as a discourse adverb.
DISCOURSE_PHRASES = frozenset(
    (preposition, noun)
    for preposition, nouns in {
        "after": "all",
        "as": "result",
        "at": "all first last least length once rate",
        "for": "example instance sure",
        "in": "addition fact general meantime opinion particular short turn",
        "of": "course",
    }.items()
    for noun in nouns.split()
)
#: Prepositions that relate a clause to another event, and are no part of it.
CONNECTIVE_PREPOSITIONS = _words("""
    according after although because before besides despite due except including instead rather since though till until
    upon when whilst while
""")
#: Prepositions whose gerund is an event of its own, done by the subject: "after eating dinner".
ADVERBIAL_PREPOSITIONS = _words("after before besides by despite since upon when whilst while without")
#: Nouns that a relative clause describes without taking them as an argument: "the day I left".
ADVERBIAL_NOUNS = _words("day evening hour instant minute moment morning night place reason time way week year")
#: Nouns that say nothing once the clause that describes them is cut off.
LIGHT_NOUNS = _words("""
    all anybody anyone anything everybody everyone everything fact kind nobody none nothing one part place reason
    something sort that thing those time way
""")
#: Nouns whose "of" phrase holds the meaning.
QUANTITY_NOUNS = _words("all any bit both couple deal each few kind lot many most much none number one plenty some sort")
#: Predicates that hold of conjoined subjects only together.
COLLECTIVE = _words("""
    alike both brother collide combine couple differ different each enemy equal friend marry married meet mix same similar
    sister together twin
""")

#: Verbs and adjectives that vouch for their complement clause, which is then an eventuality of its own.
REPORTING = _words("""
    acknowledge add admit afraid agree announce answer appear argue assure aware be believe bet certain clear complain
    conclude confess confirm continue cry declare demonstrate discover evident exclaim explain feel figure find forget
    gather glad guess happen happy hear indicate inform know learn mean mention murmur mutter note notice observe obvious
    perceive prove read realise realize recall reckon recognize recollect regret remark remember remind repeat reply report
    respond reveal say scream see seem shout show sorry state suppose sure surprised swear tell think true understand warn
    whisper write
""")
#: Verbs that, beside a quotation, only say who spoke.
SPEECH = _words("""
    add agree answer ask begin call continue cry declare demand echo ejaculate enquire exclaim explain gasp go groan growl
    inquire insist interpose interrupt laugh murmur mutter observe persist plead protest pursue rejoin remark repeat reply
    respond resume retort return roar say scream shout sigh sob stammer suggest think urge whisper
""")
#: Verbs that are incomplete without an object, a predicate or a complement clause.
NEED_OBJECT = _words("""
    accept add admire afford allow assume assure avoid bear bet bring build buy carry catch cause choose consider contain
    create declare describe destroy discover enjoy exclaim expect express find give guess hate imagine include inquire
    intend involve let like love make mean mention need offer own possess prefer produce provide put raise realize receive
    reckon recommend remark remind require retort say seek send suggest suppose take tell thank throw use want wear
""")
#: Verbs that are incomplete with nothing at all after them.
NEED_COMPLEMENT = NEED_OBJECT | _words("""
    ask be become believe belong consist depend do feel get have hear hold hope keep know lay look reply see seem set show
    sound tend think wish wonder
""")
#: Verbs whose missing subject is "I" or "it", not the "you" of a command: "Hope so", "Thank you".
NOT_IMPERATIVE = _words("""
    agree bet bless confound damn dare gotcha guess hate hope like love mean need pray say seem sound suppose thank want wish
""")
#: Prepositions that can stand without an object.
PARTICLES = _words("about above across along around behind below by down in inside off on out outside over past round through up")
