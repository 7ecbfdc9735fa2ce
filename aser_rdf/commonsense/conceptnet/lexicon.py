"""The words that make no concept, or none by themselves. All are lower-case lemmas."""

from aser_rdf.english.spelling import word_set
from aser_rdf.extraction.eventualities import lexicon as english

#: With one of these, a clause does not say that its event happens.
DENYING = english.HEDGES | word_set("few would might should ought unable fail cease refuse pretend")

#: Nouns that point, count or fill a place, and forms of address.
EMPTY_NOUNS = (
    english.LIGHT_NOUNS
    | english.PARTITIVES
    | word_set("""
    amount anyhow aspect case chap course day dozen dude else example fellow first former front guy hour hundred
    instance instant last latter least manner million mine minute miss mister moment month mr mrs other ours
    particular percent piece point portion regard sake second self side sir stuff thee thine thou thousand thy today
    tomorrow tonight week while whole year yesterday yours
""")
)

#: Adjectives that point, count, date or judge a statement, and so are no property of a thing.
EMPTY_ADJECTIVES = english.NEED_INFINITIVE | word_set("""
    above actual additional alone alright aware certain chief complete considerable current different double early
    enough entire equal exact extra fave favorite favourite few final first following former fourth further general
    half last late latter least left less likely main many mere more most much near next numerous okay only opposite
    original other overall own particular past possible present previous principal ready real recent respective right
    same second several similar single sole such sure third top total usual utter various very whole
""")

#: Verbs that name no action, with or without an object.
EMPTY_VERBS = word_set("""
    appear be become begin belong cause concern consist constitute contain continue depend desire do end exist happen
    have include involve lack let like mean need occur own possess prefer remain require resemble say seem start
    suppose tend use want wish
""")

#: Verbs that say too little without an object or a particle.
LIGHT_VERBS = word_set("""
    bear bring call come consider feel find get give go keep know lay leave look make mention pass place put reach
    regard see set take tell think turn
""")

#: Nor do these, which fit almost any noun. "Provide oxygen" is a concept, but "oxygen ReceivesAction provide" is dull.
NEED_OBJECT = LIGHT_VERBS | word_set("""
    accept accompany achieve acquire add address affect allow alter apply approach associate assume attach base carry
    change characterize choose classify combine compare complete comprise connect cover create define demonstrate
    describe determine develop discover discuss display divide employ enable encounter ensure enter establish examine
    exhibit expect experience explain express face feature follow form help hold identify illustrate imagine imply
    increase indicate influence introduce link list locate lose maintain meet miss move name note notice observe obtain
    offer permit present produce provide receive recognize reduce refer reflect relate remember remove replace report
    represent result retain return reveal select send separate serve share show specify suggest supply support surround
    try undergo understand utilize view
""")

#: A verb that ends in one of these has lost its noun: "interfere with".
NEED_NOUN = word_set("at for from into of to upon with")

#: Verbs whose "object" is a subject that follows them: "then came the doctor".
INTRANSITIVE = english.INTRANSITIVE - {"grow"}

#: Verbs that take in their prepositional phrase if they have no object: "live in water".
NEED_PHRASE = english.NEED_COMPLEMENT | LIGHT_VERBS | word_set("lie live stay")

#: Subjects that are people, though WordNet does not say so.
PEOPLE = word_set("i you he she we they one somebody someone anybody anyone everybody everyone who")

#: Verbs whose object is the event: to suffer a fracture is a fracture.
SUFFERING = word_set("develop experience incur receive suffer sustain undergo")

COPULAS = word_set("be become feel get grow turn")

#: Prepositions whose phrase completes a verb that has no object ("feed on nectar"), and one that has.
COMPLETING = word_set("against around at by for from in into off on onto over through to under with")
CHANGING = word_set("from into to")

#: Nouns that say little without their phrase: "damage to nerve".
RELATIONAL_NOUNS = word_set("""
    abnormality access change contact damage decline decrease defect difference difficulty drop exposure increase
    injury mutation problem reaction reduction resistance response rise trouble variation
""")

#: Adjectives that praise or stress, and so narrow a noun to no kind.
JUDGING = word_set("""
    basic beautiful big common dear famous fine great huge important key little lovely major nice notable popular
    pretty significant simple special specific true typical unique wonderful
""")

#: Nouns that the parser takes for plurals, by the lemmas that it gives them.
NO_PLURALS = {word.removesuffix("s"): word for word in word_set("diabetes herpes measles mumps rabies series species")}
