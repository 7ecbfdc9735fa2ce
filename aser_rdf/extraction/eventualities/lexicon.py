"""The closed classes of English words that the rules refer to. All are lower-case lemmas."""

from aser_rdf.english import spelling
from aser_rdf.english.spelling import word_set

ARTICLES, NEGATORS = spelling.ARTICLES, spelling.NEGATORS

#: Adverbs that link, hedge, stress or date a clause. Its event is the same without them.
DISCOURSE_ADVERBS = word_set("""
    absolutely accordingly actually additionally after afterward afterwards again ago already also alternatively
    altogether anon anyhow anymore anyway anyways apparently as at basically before besides bit certainly clearly
    completely consequently conversely currently definitely doubtless earlier either else entirely especially
    essentially even eventually ever evidently exactly finally first firstly fortunately frankly fully further
    furthermore generally hence honestly however immediately indeed initially instead just kind kinda lately later
    like likewise literally lot meantime meanwhile merely moreover much namely naturally nevertheless next nonetheless
    now nowadays obviously of once only originally otherwise overall particularly personally please plus presently
    pretty previously quite rather real really recently secondly seriously similarly simply since so somehow soon sort
    specifically still subsequently suddenly sure surely then thereafter thereby therefore therein thereupon though
    thus too totally truly ultimately unfortunately very whence yes yet
""")
#: Adverbs that weaken what is claimed, and are kept wherever they stand.
HEDGES = word_set("almost nearly probably barely rarely seldom maybe perhaps possibly hopefully") | NEGATORS
#: The only adverbs kept on an adjective: "very hungry" is "hungry", but "too hungry" is not.
DEGREES = word_set("too more most less least enough as how back well") | HEDGES
#: A preposition and its object that work as a discourse adverb.
DISCOURSE_PHRASES = frozenset(
    (preposition, noun)
    for preposition, nouns in {
        "after": "all",
        "as": "result",
        "at": "all first last least length once rate time",
        "for": "example instance sure",
        "in": "accordance addition conjunction fact general meantime opinion order particular regard short turn",
        "of": "course",
        "on": "contrary sudden whole",
        "with": "regard respect",
    }.items()
    for noun in nouns.split()
)
#: A preposition and its object that deny a clause when "no" stands between them.
DENIALS = frozenset({("by", "means"), ("in", "way"), ("in", "wise"), ("on", "account"), ("under", "circumstances")})
#: Prepositions that relate a clause to another event, and are no part of it.
CONNECTIVE_PREPOSITIONS = word_set("""
    according although because besides considering depending despite due except given including instead rather though
    unlike
""")
#: Prepositions whose gerund is an event of its own, done by the subject: "after eating dinner".
ADVERBIAL_PREPOSITIONS = word_set("""
    after before besides by despite except given provided providing since till until upon when while whilst without
""")
#: Words that subordinate a clause, though the parser makes it their complement: "now that he is here".
SUBORDINATORS = word_set("except given now provided providing")
#: Nouns that a relative clause describes without taking them as an argument: "the day I left".
ADVERBIAL_NOUNS = word_set("""
    case day evening event hour instant manner minute moment morning night place point reason time way week year
""")
#: Nouns that say nothing once the clause that describes them is cut off.
LIGHT_NOUNS = word_set("""
    all anybody anyone anything everybody everyone everything fact kind nobody none nothing one part place reason
    somebody someone something sort that thing those time way
""")
#: Nouns whose "of" phrase holds the meaning.
PARTITIVES = word_set("""
    all any bit both bunch couple deal each few half idea kind lot many matter most much none number one part plenty
    rest sense some sort type
""")
#: Predicates that hold of conjoined subjects only together.
COLLECTIVE = word_set("""
    alike both brother collide combine couple differ different each enemy equal friend married marry meet mix other
    same similar sister together twin
""")

#: Verbs and adjectives that vouch for their complement clause, which is then an eventuality of its own.
REPORTING = word_set("""
    acknowledge add admit agree amazing announce answer appear argue assure aware be claim clear complain concede
    conclude confess confirm continue cry decide declare demonstrate discover establish estimate evident exclaim
    explain find forget funny gather glad happen happy hear indicate inform insist interesting know learn lucky mean
    mention murmur mutter note notice observe obvious perceive pleased promise pronounce proud prove read realise
    realize recall recognize recollect regret remark remember remind repeat reply report respond reveal sad say scream
    see seem shout show sorry state surprise surprised surprising swear teach tell testify true turn understand
    unfortunate warn whisper write allege assert contend determine identify likely notify possible probable verify
""")
#: Verbs that, beside a quotation, only say who spoke.
SPEECH = word_set("""
    add admit agree announce answer ask assent begin call conclude confess continue cry declare demand echo ejaculate
    enquire exclaim explain falter gasp go groan growl grumble hint inquire insist interpose interrupt laugh murmur
    muse mutter observe persist plead protest pursue query reflect rejoin remark repeat reply respond resume retort
    return roar say scream shout sigh snap sob stammer suggest think urge whisper
""")
#: Verbs that are incomplete without an object, a predicate or a complement clause.
NEED_OBJECT = word_set("""
    accept achieve acquire add admire afford allow appreciate ascertain assume assure avoid bear bet bring build buy
    carry catch cause choose consider contain create declare deny describe deserve destroy devote discover emit enable
    enjoy ensure establish exclaim expect express find gain give guess hate have imagine include inform inquire intend
    involve lend let like love make mean mention need obtain offer own place possess prefer produce provide put raise
    realize receive reckon recognize recommend regard remark remind represent require resemble retort reveal say seek
    send suggest suppose take tell thank throw use utter want wear
""")
#: One of those verbs, and a word after which it needs no object.
WITHOUT_OBJECT = frozenset(
    (verb, word)
    for verb, words in {
        "add": "to",
        "allow": "for",
        "bet": "on",
        "bring": "to",
        "build": "on",
        "catch": "against between in on under",
        "choose": "between from",
        "inquire": "about after into",
        "let": "in",
        "make": "for towards",
        "provide": "for",
        "send": "for",
        "take": "forever long longer",
        "tell": "of",
        "wear": "away down thin",
    }.items()
    for word in words.split()
)
#: Verbs that are incomplete with nothing at all after them.
NEED_COMPLEMENT = NEED_OBJECT | word_set("""
    ask be become believe belong claim consist depend do feel get have hear hold hope keep know lay long look recollect
    reply see seem set show sound swear tend think wish wonder
""")
#: Those that a thing can do by itself: "the sun set", "the alarm sounded".
ERGATIVE = word_set("hold seize set sound")
#: Verbs whose missing subject is "I" or "it", not the "you" of a command: "Hope so", "Thank you".
NOT_IMPERATIVE = word_set("""
    agree bet bless confound damn dare gotcha guess hate hope like love mean need note pray say seem sound suppose thank
    want wish wonder
""")
#: Prepositions that can stand without an object.
PARTICLES = word_set(
    "about above across along around behind below by down in inside off on out outside over past round through up"
)
#: These vouch for their complement only where the speaker is the one who believes: "I think he left".
BELIEVING = word_set("""
    afraid assume believe bet certain fear feel figure guess presume reckon suppose sure suspect think
""")
#: Verbs and adjectives whose complement clause is never stated on its own.
NOT_ASSERTING = word_set("""
    advise ascertain ask beg care check conceive consider demand deny desire doubt dream ensure expect fancy hate hope
    imagine important impossible like love mind necessary order pray prefer pretend propose recommend
    request require suggest trust unlikely urge want wish wonder worried worry
""")
#: Verbs that are incomplete in the passive with nothing after them: "he be tell".
NEED_PREDICATE = word_set("""
    allow believe call compel consider expect force give intend know make mean oblige put say suppose tell think
""")
#: Verbs that take two objects.
DITRANSITIVE = word_set("""
    allow ask bake bring build buy call charge cook cost deny do envy feed fetch find forgive get give grant hand
    leave lend make offer owe pass pay promise read save sell send serve show sing spare take teach tell throw wish
    write
""")
#: Adjectives that the parser takes now and then for passives.
STATES = word_set("""
    agitated amazed amused annoyed ashamed astonished bored born charmed concerned confused convinced delighted
    depressed determined disappointed disgusted disheartened done dressed drunk embarrassed excited exhausted
    frightened frustrated gone impressed indebted interested married mistaken obsessed overrated pained perplexed
    pleased puzzled relieved renowned satisfied scared shocked startled stricken surprised swollen talented terrified
    thrilled tired underrated upset worried
""")
#: Adjectives that the parser takes now and then for progressives.
EFFECTS = word_set("""
    amazing amusing annoying boring charming confusing depressing disappointing disgusting embarrassing entertaining
    exciting exhausting fascinating frightening frustrating inspiring interesting intriguing missing refreshing
    rewarding shocking surprising terrifying thrilling tiring
""")
#: Verbs that the parser takes for nouns in very short sentences.
NOUN_VERBS = word_set("""
    bark beat bite bloom blow boil bounce break burn buzz cause change chase chirp climb cook cost crash crawl cry cut
    dance dream drink drip drive drop end fall fight flash float flow fly freeze glow graze growl heal help hop howl
    hunt hurt jump kill laugh lay leak live love melt move need play purr rain ring rise roar roll rot run rust
    scratch set shine sink sleep smell smile snore spin spread start sting stop swim talk taste tick travel turn walk
    work
""")
#: Nouns that only look like gerunds.
ING_NOUNS = word_set("""
    beginning building ceiling clothing ending evening feeling meaning meeting morning pudding spring training warning
    wedding
""")
#: Verbs that share the object of the verb conjoined to them.
TRANSITIVE = NEED_OBJECT | word_set("""
    bump chew clean contact cook cut damage direct drink fold hit identify locate miss open peel read see sell sign
    strike wash write
""")
#: Verbs that take no object, so that a relative clause cannot lack one.
INTRANSITIVE = word_set("""
    appear arise arrive be belong come die exist fall go grow happen laugh lie live look occur remain rise seem sit
    sleep smile stand stay talk wait
""")
#: Adjectives that are incomplete alone.
NEED_INFINITIVE = word_set("""
    able about apt bound due fond inclined liable likely unable unlikely willing worth
""")
#: Verbs and adjectives after which "if" means "whether".
ASKING = word_set("""
    ascertain ask care certain check curious doubt enquire inquire know remember see sure uncertain unsure wonder
""")
#: Verbs that need a place as well as an object.
NEED_PLACE = word_set("""
    lay place put
""")
#: Verbs whose participle is a preposition in all but form: "excepting these".
PREPOSITIONAL_VERBS = word_set("""
    accord assume concern consider depend except exclude include judge provide regard respect suppose
""")
#: Nouns that vouch for their clause: "the fact that he left".
FACTS = word_set("""
    conclusion discovery evidence fact finding knowledge news observation proof realization result truth
""")
#: Nouns after which "according to" means "in keeping with".
STANDARDS = word_set("instructions plan plans policy procedure procedures protocol rules schedule specifications")
#: Nouns for people that WordNet lacks, or files under another kind.
PEOPLE = word_set("""
    agency anybody anyone army child co-worker committee company contractor coworker crew department ee employee
    everybody everyone family firm government group injured man management miner nobody operator people person
    personnel police somebody someone staff team victim woman worker
""")
BODY_PARTS = word_set("""
    ankle arm back body bone calf cheek chest ear elbow eye face femur finger fingertip foot forearm hand head heel hip
    knee leg neck palm rib shin shoulder side thigh thumb tibia toe wrist
""")
#: Verbs whose participle tells the outcome of the clause before it: "he fell, breaking his hip".
OUTCOMES = word_set("""
    allow amputate break bruise burn catch cause crush cut damage destroy dislocate force fracture hit hurt injure kill
    knock lacerate pin pinch puncture result sever smash sprain strain strike suffer sustain tear twist
""")
#: What a thing can do as well as a person.
DONE_BY_THINGS = OUTCOMES | word_set("""
    affect approach arrive be become begin belong block blow boil bounce carry circulate collide come connect consist
    contain contact cool cover crash cross drop dry emerge end enter escape exceed exit expand explode extend fail fall
    feed float flow fly freeze go grow hang have hold idle indicate involve land last lead leak leave lie link lose
    measure melt move occur pass produce protrude range reach release remain require rest rise roll rotate serve show
    sink sit slide spin spread stand start stick stop supply support surround swing touch travel undergo weigh
""")
#: Verbs whose object may have done what follows: "they arrested him after stealing a bike".
DONE_TO_SOMEONE = word_set("""
    admit apprehend arrest ban catch charge cite convict detain discipline dismiss disqualify expel fine fire
    hospitalise hospitalize imprison jail penalize prosecute punish reprimand rescue sack scold sentence shoot stop
    sue suspend treat
""")
#: What gets somebody arrested, dismissed or treated.
MISDEEDS = word_set("""
    assault attack break cheat collapse crash escape fail fall flee forge hit kill lie lose miss murder punch refuse rob
    shoplift smuggle speed stab steal suffer sustain threaten trespass
""")
#: Verbs that a gerund can complete: "stopped leaking".
TAKE_GERUND = word_set("""
    admit advise allow anticipate appreciate attempt avoid be bear begin bother catch cease come commence complete
    consider contemplate continue delay deny discover discuss dislike dread end enjoy fancy feel find finish forget get
    give go hate have hear help imagine include intend involve justify keep leave lie like love mean mention mind miss
    need notice observe practice practise prefer prevent propose quit recall recommend regret remain remember report
    require resist resume risk see sit spend spot stand start stop suggest try watch
""")
#: Verbs whose participle has an unspoken "it" for its subject: "if needed", "as planned".
IMPERSONAL = word_set("""
    describe design desire direct discuss expect indicate intend mention need note plan recommend request require
    schedule show state warrant
""")
#: Verbs whose "which" is usually the whole event before it.
DONE_BY_EVENTS = word_set("allow be cause enable force help lead leave make mean prevent prompt require result trigger")
#: Nouns for a portion of what follows their "of".
PIECES = PARTITIVES | word_set(
    "amount block bundle chunk collection length load pile roll section set sheet slab stack piece"
)
#: Nouns that say little without the phrase after them, and its prepositions. Any noun keeps its "of".
NOUN_PREPOSITIONS = {
    noun: word_set(prepositions)
    for prepositions, nouns in {
        "to": "access allergy amputation contusion damage exposure laceration reaction resistance response trauma",
        "in": "break change crack decline decrease defect deficiency delay drop error fault hole increase leak "
        "mutation pain reduction rise",
        "to on": "bruise burn cut fracture injury wound",
        "with": "collision contact difficulty interference problem trouble",
        "from off": "fall",
        "for": "demand need risk",
        "with without in out": "child one patient people person those",
    }.items()
    for noun in nouns.split()
}
#: Verbs that have an object whenever they are active. With none, a terse writer has left out "was".
NEVER_INTRANSITIVE = word_set("""
    admit airlift amputate arrest assign complete confirm contact damage destroy diagnose discover dispatch
    document examine extinguish hospitalise hospitalize identify injure inspect install interview isolate lacerate
    lease notify prescribe remove repair replace restore send submit suture transport treat
""")
#: Nouns that say little without the participle after them: "trouble swallowing".
TROUBLES = word_set("difficulty problem trouble")
#: The verbs with which an inquiry gives its result: "determined the cause to be rust".
FINDING = word_set("""
    believe conclude confirm consider determine discover establish find identify indicate prove report reveal show
    suspect
""")
