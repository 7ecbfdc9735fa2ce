"""Corrections for the parser's habitual mistakes, made in place so that every later step sees the same tree."""

from collections.abc import Callable, Sequence
from functools import cache

from aser_rdf.extraction.eventualities.grammar import MAX_DEPENDENTS
from aser_rdf.extraction.eventualities.repairs import (
    attachments,
    causal,
    commands,
    compounds,
    coordination,
    fragments,
    gapping,
    subjects,
    tags,
    voice,
)
from aser_rdf.extraction.syntax import Sentence, Word

_Repair = Callable[[Word, list[Word]], None]

#: Each correction, after the starts of the tags and the dependencies that it is tried on. They are tried in order.
_WORDS: list[tuple[str, str, _Repair]] = [
    ("NN IN", "ROOT compound conj dobj pobj", causal.causal_verb),
    ("RB", "*", causal.back_as_noun),
    ("NN JJ", "dobj", causal.made_her),
    ("VB", "*", tags.noun_after_noun),
    ("VB", "conj xcomp advcl acl dep", tags.left_side),
    ("VB JJ", "nsubj nsubjpass csubj", tags.subject_as_noun),
    ("NN VBG", "pobj pcomp compound amod", tags.gerund),
    ("NN", "advcl", tags.gerund_after_marker),
    ("JJ", "amod", tags.adjective_as_noun),
    ("NN", "acomp", tags.noun_as_predicate),
    ("JJ VBN VBD", "amod", coordination.verb_before_bare_noun),
    ("JJ VBN", "acomp", voice.adjective_as_passive),
    ("VB", "conj", coordination.past_conjunct),
    ("JJ NN CD", "ROOT advcl ccomp conj relcl acl parataxis dep", tags.predicate),
    ("JJ NN RB IN UH", "ROOT advcl ccomp conj relcl", tags.verb_after_subject),
    ("NN VB", "ROOT advcl conj", tags.fused_subject),
    ("VBN VBD", "ROOT acl advcl ccomp conj", tags.past_tense),
    ("VBD", "ROOT advcl ccomp conj relcl", tags.present_bore),
]
_ATTACHMENTS: list[tuple[str, str, _Repair]] = [
    ("VB", "ROOT conj dep advcl ccomp", subjects.recover),
    ("VBD", "conj", coordination.narrative_conjunct),
    ("VB", "advcl dep", coordination.listed_verb),
    ("VBD VBN", "conj advcl", attachments.naming),
    ("VB", "relcl", attachments.content_clause),
    ("VBN", "ccomp", voice.got_it_caught),
    ("VBG", "acl", voice.compound_progressive),
    ("NN", "quantmod", attachments.amount_reached),
    ("NN", "nsubj nsubjpass", coordination.object_in_subject),
    ("VBD VBN", "acl", coordination.subject_in_object),
    ("IN", "prep", coordination.second_of_two),
    ("NN", "conj", coordination.other_body_part),
    ("VBG", "pcomp ccomp advcl amod", causal.stray_outcome),
    ("VB", "*", causal.caused_infinitive),
    ("VB", "acl advcl relcl xcomp", causal.found_to_be),
    ("IN", "prep", causal.named_cause),
    ("VBD VBN", "advcl", causal.interruption),
    ("VBG", "xcomp acl advcl", attachments.result_participle),
    ("RB", "conj neg", attachments.denied_reason),
    ("RP IN", "prt", attachments.particle_with_object),
    ("NN", "dobj npadvmod", attachments.height_of_fall),
    ("NN PRP JJ DT", "conj", gapping.remnant),
    ("NN", "conj", attachments.parallel_phrase),
    ("VB", "advcl conj", attachments.resumed_quotation),
    ("VB", "ROOT", attachments.inverted_condition),
]


def repair(sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        _repair(sentence)
    commands.settle_tenses(sentences)


def _repair(sentence: Sentence) -> None:
    words = sentence.words = compounds.join(sentence.words)
    fragments.find_verb(words)
    for stage in range(2):
        for word in words:
            for correct in _repairs(stage, word.tag, word.dependency):
                if len(word.children) <= MAX_DEPENDENTS:
                    correct(word, words)


@cache
def _repairs(stage: int, tag: str, dependency: str) -> tuple[_Repair, ...]:
    return tuple(
        correct
        for starts, dependencies, correct in (_WORDS, _ATTACHMENTS)[stage]
        if tag.startswith(tuple(starts.split())) and {dependency, "*"} & set(dependencies.split())
    )
