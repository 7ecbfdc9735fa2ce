"""What each of the trained parts looks at.

Every decision is a choice among options, and an option is a list of ``template=value`` features.
"""

from bisect import bisect
from operator import attrgetter

from aser_rdf.extraction.discourse.candidates import ConnectiveMatch
from aser_rdf.extraction.discourse.lexicon import ConnectiveKind
from aser_rdf.extraction.discourse.rules import opens_new_clause, possible_senses
from aser_rdf.extraction.discourse.trees import (
    NO_WORD,
    Context,
    first_subject,
    heads_clause,
    is_foreground,
    marker_of,
    path,
)
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

Features = list[str]
#: The verbs that might head an argument. None stands for an argument without an eventuality.
Heads = dict[Word | None, Features]

SAME, PREVIOUS, ELSEWHERE = POSITIONS = ("same", "previous", "elsewhere")

#: How many verbs on one side of a connective are tried as an argument's head.
_REACH = 5
_INDEX = attrgetter("index")


def connective_options(candidate: ConnectiveMatch, context: Context) -> dict[bool, Features]:
    """Is this a connective?"""
    top, introduced, before, after = candidate.top, candidate.introduced, candidate.before, candidate.after
    governor = introduced.head or introduced
    follows = introduced.index > top.index
    has_subject = first_subject(introduced) is not None
    split = bisect(context.verbs, top.index, key=_INDEX)
    next_verb = context.verbs[split] if split < len(context.verbs) else NO_WORD
    gap = _bucket(next_verb.index - top.index) if next_verb is not NO_WORD else 0
    features = [
        "bias=",
        f"label={top.dependency} {top.tag}",
        f"written={top.text.istitle()} {len(candidate.parts)}",
        f"before={before.lower}",
        f"after={after.lower}",
        f"before_tag={before.tag}",
        f"after_tag={after.tag}",
        f"tags={before.tag} {after.tag}",
        f"after_tags={after.tag} {context.word(after.index + 1).tag}",
        f"clause={top.dependency} {heads_clause(introduced)} {follows} {has_subject}",
        f"introduced={introduced.tag} {follows}",
        f"role={introduced.dependency} {introduced.pos} {follows}",
        f"governor={governor.pos} {introduced.pos} {has_subject}",
        f"distance={_bucket(introduced.index - top.index)} {heads_clause(introduced)}",
        f"conjunct={_bucket(top.index - governor.index)} {heads_clause(governor)}",
        f"opening={context.opens_paragraph} {min(top.index, 3)}",
        f"next_verb={gap} {split > 0}",
        f"next_role={next_verb.dependency} {gap < 3} {first_subject(next_verb) is not None}",
        f"stated={introduced in context.stated} {governor in context.stated}",
    ]
    return {False: [], True: features}


def arg2_options(candidate: ConnectiveMatch, context: Context) -> Heads:
    """Which verb heads the clause that the connective belongs to?"""
    top, introduced, verbs = candidate.top, candidate.introduced, context.verbs
    split = bisect(verbs, top.index, key=_INDEX)
    behind = 1 if candidate.kind is ConnectiveKind.ADVERBIAL or candidate.name == "though" else 0
    options: Heads = {None: [f"none={top.dependency} {heads_clause(introduced)} {_is_stated(introduced, context)}"]}
    for place in range(max(split - behind, 0), min(split + _REACH, len(verbs))):
        verb, rank = verbs[place], place - split
        if verb in context.stated and (verb is introduced or is_foreground(verb, top, context.stated)):
            options[verb] = [
                f"path={path(top, verb)}",
                f"rank={rank} {verb is introduced}",
                f"role={verb.dependency} {rank}",
                f"form={verb.tag} {first_subject(verb) is not None}",
                f"marker={marker_of(verb) if verb is not introduced else ''}",
                f"distance={_bucket(verb.index - top.index)}",
            ]
    return options


def position_options(candidate: ConnectiveMatch, arg2: Word, context: Context) -> dict[str, Features]:
    """Is Arg1 in this sentence, in the previous one, or out of reach?"""
    start = candidate.before.index + 1
    earlier = min(bisect(context.verbs, min(start, arg2.index) - 1, key=_INDEX), 3)
    features = [
        "bias=",
        f"verbs_before={earlier}",
        f"role={arg2.dependency} {earlier > 0}",
        f"start={_bucket(start)}",
        f"before={candidate.before.lower}",
        f"opening={context.opens_paragraph} {earlier > 0}",
        f"alone={len(context.verbs) == 1}",
        f"subject={first_subject(arg2) is not None}",
        f"previous={min(len(context.earlier), 3)} {earlier > 0}",
    ]
    return {position: [f"{feature} {position}" for feature in features] for position in POSITIONS}


def same_sentence_options(candidate: ConnectiveMatch, arg2: Word, context: Context) -> Heads:
    """Which verb of the connective's own sentence heads Arg1?"""
    verbs = context.verbs
    split = bisect(verbs, min(candidate.before.index + 1, arg2.index) - 1, key=_INDEX)
    nearby = [(-rank, verb) for rank, verb in enumerate(reversed(verbs[max(split - _REACH, 0) : split]), 1)]
    if candidate.kind in (ConnectiveKind.SUBORDINATOR, ConnectiveKind.PREPOSITION):
        after = bisect(verbs, arg2.index, key=_INDEX)
        later = list(enumerate(verbs[after : after + _REACH], 1))
        nearby = later if later and opens_new_clause(candidate, context) else nearby + later
    has_subject = first_subject(arg2) is not None
    governor = arg2.head or NO_WORD
    options: Heads = {None: [f"none={arg2.dependency} {heads_clause(governor)} {_is_stated(governor, context)}"]}
    for rank, verb in nearby:
        if verb in context.stated and is_foreground(verb, arg2, context.stated):
            options[verb] = [
                f"path={path(arg2, verb)} {rank > 0}",
                f"rank={rank} {verb is governor}",
                f"role={verb.dependency} {rank > 0}",
                f"forms={verb.tag} {arg2.tag}",
                f"subjects={first_subject(verb) is not None} {has_subject} {rank}",
                f"marker={marker_of(verb)}",
                f"lemma={verb.lemma}",
                f"distance={_bucket(verb.index - candidate.top.index)}",
                f"side={rank > 0} {candidate.before.pos}",
            ]
    return options


def previous_sentence_options(arg2: Word, context: Context) -> Heads:
    """Which of the previous sentence's verbs heads Arg1?"""
    options: Heads = {None: [f"none={min(len(context.earlier), 3)}"]}
    main_verbs = [verb for verb in context.earlier if is_foreground(verb, None, context.earlier)]
    for rank, verb in enumerate(reversed(main_verbs[-_REACH:])):
        options[verb] = [
            f"role={verb.dependency} {verb.head.dependency if verb.head else ''}",
            f"rank={rank}",
            f"form={verb.tag == arg2.tag} {first_subject(verb) is not None}",
            f"marker={marker_of(verb)}",
            f"lemma={verb.lemma}",
        ]
    return options


def sense_options(candidate: ConnectiveMatch, arg1: Word | None) -> dict[RelationType | None, Features]:
    """Which of the connective's senses is meant?"""
    arg2 = candidate.introduced
    features = [
        "bias=",
        f"label={candidate.top.dependency}",
        f"before={candidate.before.lower}",
        f"after={candidate.after.lower}",
        f"before_tag={candidate.before.tag}",
        f"role={arg2.dependency} {arg2.head.pos if arg2.head else ''}",
        f"gap={_bucket(arg2.index - candidate.top.index)}",
    ]
    for number, verb in (("1", arg1), ("2", arg2)):
        if verb:
            subject = first_subject(verb)
            features += (
                f"lemma{number}={verb.lemma}",
                f"form{number}={verb.tag} {subject is not None}",
                f"subject{number}={subject.lower if subject and subject.pos == 'PRON' else ''}",
            )
            features += [
                f"helper{number}={child.tag if child.tag == 'MD' else child.lemma}"
                for child in verb.children
                if child.dependency in ("aux", "neg", "advmod") and child is not candidate.top
            ]
    if arg1:
        features.append(f"order={arg1.start < arg2.start} {arg1.tag == arg2.tag}")
    return {sense: [f"{feature} {sense}" for feature in features] for sense in possible_senses(candidate)}


def _is_stated(verb: Word, context: Context) -> bool:
    """Whether a verb has an eventuality, or hands that to its complement as "I think" does."""
    return verb in context.stated or any(
        child in context.stated and child.dependency in ("ccomp", "acomp") for child in verb.children
    )


def _bucket(distance: int) -> int:
    size = min(abs(distance).bit_length(), 5)
    return size if distance > 0 else -size
