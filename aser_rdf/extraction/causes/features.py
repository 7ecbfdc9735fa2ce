"""What the model looks at to tell whether a signal with several uses states its relation."""

from aser_rdf.extraction.causes.arguments import is_past
from aser_rdf.extraction.causes.constructions import Construction
from aser_rdf.extraction.causes.meanings import meaning_of
from aser_rdf.extraction.causes.mishaps import HARMS, is_injury, is_mishap
from aser_rdf.extraction.causes.statements import CausalStatement
from aser_rdf.extraction.eventualities.grammar import child, is_verb, subject_of
from aser_rdf.extraction.syntax import Word
from aser_rdf.loglinear import Scope


def scopes(construction: Construction) -> tuple[Scope, ...]:
    """A feature has three weights: for all uses, for a row of the table and for one signal."""
    row = f"{construction.form} {construction.type}"
    return ("*",), (row,), (f"{row} {construction.signal}",)


def use_features(statement: CausalStatement, words: list[Word]) -> list[str]:
    head, tail = statement.head.word, statement.tail.word
    first = statement.signal[0] if statement.signal else words[0]
    before = words[first.index - 1] if first.index else first
    kinds = meaning_of(head).kind, meaning_of(tail).kind
    shapes = _shape(head), _shape(tail)
    features = [
        "bias",
        f"route={statement.route}",
        f"kinds={kinds[0]} {kinds[1]}",
        f"shapes={shapes[0]} {shapes[1]}",
        f"before={before.tag}",
        f"before_word={before.lemma}",
        f"distance={min(abs(first.start - head.start) // 12, 5)} {head.start < first.start}",
    ]
    for side, word, kind, shape in zip("HT", (head, tail), kinds, shapes, strict=True):
        features += (f"{side}={word.lemma}", f"{side}.kind={kind}", f"{side}.shape={shape}")
        features += [f"{side}.is={hypernym}" for hypernym in meaning_of(word).hypernyms]
        if is_verb(word):
            features.append(f"{side}.form={word.tag} {is_past(word)} {child(word, 'auxpass') is not None}")
            features += [f"{side}.helper={c.tag}" for c in word.children if c.dependency == "neg" or c.tag == "MD"]
            complement = child(word, "dobj", "acomp", "attr", "prt")
            features.append(f"{side}.object={complement.lemma if complement else ''}")
            features.append(f"{side}.object_kind={meaning_of(complement).kind if complement else ''}")
            features.append(f"{side}.object_shape={_shape(complement) if complement else ''}")
            features.append(f"{side}.subject={_subject_kind(word)}")
        else:
            features.append(f"{side}.form={word.tag}")
    return features


def _subject_kind(verb: Word) -> str:
    subject = subject_of(verb)
    return "" if subject is None else "pronoun" if subject.tag == "PRP" else meaning_of(subject).kind


def _shape(word: Word) -> str:
    if is_verb(word):
        return "mishap" if is_mishap(word) else "harm" if word.lemma in HARMS or is_injury(word) else "verb"
    meaning = meaning_of(word)
    if meaning.happening + meaning.state < 0.3:
        return "thing"
    return "happening" if meaning.happening > meaning.state else "state"
