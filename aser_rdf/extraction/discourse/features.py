"""What each of the trained parts looks at.

Every decision is a choice among options, and an option is a list of ``template=value`` features.
"""

from bisect import bisect
from operator import attrgetter

from aser_rdf.extraction.discourse.candidates import Candidate
from aser_rdf.extraction.discourse.lexicon import Kind
from aser_rdf.extraction.discourse.trees import is_verb, marker_of, path, subject_of
from aser_rdf.extraction.syntax import Sentence, Word
from aser_rdf.model import RelationType

Features = list[str]
#: The verbs that might head an argument. None stands for an argument that no verb of the sentence heads.
Heads = dict[Word | None, Features]

SAME, PREVIOUS, ELSEWHERE = POSITIONS = ("same", "previous", "elsewhere")

#: How many verbs on one side of a connective are tried as an argument's head.
_REACH = 4
_INDEX = attrgetter("index")


def connective_options(candidate: Candidate, sentence: Sentence) -> dict[bool, Features]:
    """Is this a connective?"""
    top, introduced = candidate.top, candidate.introduced
    before, before_tag = _word_at(sentence, candidate.words[0].index - 1)
    after, after_tag = _word_at(sentence, candidate.words[-1].index + 1)
    governor = introduced.head or introduced
    follows = introduced.index > top.index
    has_subject = subject_of(introduced) is not None
    features = [
        "bias=",
        f"label={top.dependency} {top.tag}",
        f"written={top.text.istitle()} {len(candidate.parts)}",
        f"before={before}",
        f"after={after}",
        f"before_tag={before_tag}",
        f"after_tag={after_tag}",
        f"tags={before_tag} {after_tag}",
        f"clause={top.dependency} {is_verb(introduced)} {follows} {has_subject}",
        f"introduced={introduced.tag} {follows}",
        f"role={introduced.dependency} {introduced.pos} {follows}",
        f"governor={governor.pos} {introduced.pos} {has_subject}",
        f"governor_role={governor.dependency} {is_verb(governor)}",
        f"governor_lemma={governor.lemma}",
        f"lemma={introduced.lemma}",
        f"distance={_bucket(introduced.index - top.index)} {is_verb(introduced)}",
        f"conjunct={_bucket(top.index - governor.index)} {is_verb(governor)}",
        f"opening={sentence.opens_paragraph} {min(top.index, 3)}",
        f"ending={sentence.words[-1].tag} {_bucket(len(sentence.words) - top.index)}",
    ]
    return {False: [], True: features}


def arg2_options(candidate: Candidate, verbs: list[Word]) -> Heads:
    """Which verb heads the clause that the connective belongs to?"""
    top, introduced = candidate.top, candidate.introduced
    split = bisect(verbs, top.index, key=_INDEX)
    behind = 1 if candidate.kind is Kind.ADVERBIAL or candidate.name == "though" else 0
    options: Heads = {None: [f"none={top.dependency} {is_verb(introduced)}", f"none_role={introduced.pos}"]}
    for place in range(max(split - behind, 0), min(split + _REACH, len(verbs))):
        verb, rank = verbs[place], place - split
        options[verb] = [
            f"path={path(top, verb)}",
            f"rank={rank} {verb is introduced}",
            f"role={verb.dependency} {rank}",
            f"form={verb.tag} {subject_of(verb) is not None}",
            f"marker={marker_of(verb)}",
            f"distance={_bucket(verb.index - top.index)}",
        ]
    return options


def position_options(candidate: Candidate, arg2: Word, sentence: Sentence, verbs: list[Word]) -> dict[str, Features]:
    """Is Arg1 in this sentence, in the previous one, or out of reach?"""
    start = candidate.words[0].index
    earlier = min(bisect(verbs, min(start, arg2.index) - 1, key=_INDEX), 3)
    features = [
        "bias=",
        f"verbs_before={earlier}",
        f"role={arg2.dependency} {earlier > 0}",
        f"start={_bucket(start)}",
        f"before={_word_at(sentence, start - 1)[0]}",
        f"opening={sentence.opens_paragraph} {earlier > 0}",
        f"alone={len(verbs) == 1}",
        f"subject={subject_of(arg2) is not None}",
    ]
    return {position: [f"{feature} {position}" for feature in features] for position in POSITIONS}


def same_sentence_options(candidate: Candidate, arg2: Word, verbs: list[Word]) -> Heads:
    """Which verb of the connective's own sentence heads Arg1?"""
    split = bisect(verbs, min(candidate.words[0].index, arg2.index) - 1, key=_INDEX)
    nearby = dict(zip(reversed(verbs[max(split - _REACH, 0) : split]), range(-1, -_REACH - 1, -1), strict=False))
    if candidate.kind in (Kind.SUBORDINATOR, Kind.PREPOSITION):
        after = bisect(verbs, arg2.index, key=_INDEX)
        nearby.update(zip(verbs[after : after + _REACH], range(1, _REACH + 1), strict=False))
    has_subject = subject_of(arg2) is not None
    options: Heads = {None: [f"none={arg2.dependency} {arg2.head is not None and is_verb(arg2.head)}"]}
    for verb, rank in nearby.items():
        options[verb] = [
            f"path={path(arg2, verb)} {rank > 0}",
            f"rank={rank} {verb is arg2.head}",
            f"role={verb.dependency} {rank > 0}",
            f"forms={verb.tag} {arg2.tag}",
            f"subjects={subject_of(verb) is not None} {has_subject} {rank}",
            f"marker={marker_of(verb)}",
            f"lemma={verb.lemma}",
            f"distance={_bucket(verb.index - candidate.top.index)}",
        ]
    return options


def previous_sentence_options(arg2: Word, verbs: list[Word]) -> Heads:
    """Which of the previous sentence's verbs heads Arg1?"""
    options: Heads = {None: [f"none={min(len(verbs), 3)}"]}
    for rank, verb in enumerate(reversed(verbs[-2 * _REACH :])):
        options[verb] = [
            f"role={verb.dependency} {verb.head.dependency if verb.head else ''}",
            f"rank={rank}",
            f"form={verb.tag == arg2.tag} {subject_of(verb) is not None}",
            f"marker={marker_of(verb)}",
            f"lemma={verb.lemma}",
        ]
    return options


def sense_options(
    candidate: Candidate, arg1: Word | None, arg2: Word | None, sentence: Sentence
) -> dict[RelationType | None, Features]:
    """Which of the connective's senses is meant?"""
    start = candidate.words[0].index
    features = [
        "bias=",
        f"label={candidate.top.dependency}",
        f"before={_word_at(sentence, start - 1)[0]}",
        f"after={_word_at(sentence, candidate.words[-1].index + 1)[0]}",
    ]
    for number, verb in (("1", arg1), ("2", arg2)):
        if verb:
            subject = subject_of(verb)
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
    if arg1 and arg2:
        features += (f"order={arg1.start < arg2.start} {arg1.tag == arg2.tag}", f"echo={arg1.lemma == arg2.lemma}")
    return {sense: [f"{feature} {sense}" for feature in features] for sense in candidate.senses}


def _word_at(sentence: Sentence, index: int) -> tuple[str, str]:
    """The text and tag of a word; empty beyond the sentence."""
    if 0 <= index < len(sentence.words):
        word = sentence.words[index]
        return word.lower, word.tag
    return "", ""


def _bucket(distance: int) -> int:
    size = min(abs(distance).bit_length(), 5)
    return size if distance > 0 else -size
