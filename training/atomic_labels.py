"""Files of model-labelled ATOMIC triples: a head, a relation, a tail and 1 if the triple is plausible, else 0."""

from pathlib import Path

LABELS = Path(__file__).with_suffix(".tsv")

Key = tuple[str, ...]


def key_of(*triple: str) -> Key:
    """A triple without its articles, which depend on the corpus."""
    return tuple(" ".join(word for word in part.split() if word not in ("a", "an", "the")) for part in triple)


def read_labels(path: Path = LABELS) -> dict[Key, bool]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return {key_of(*triple): label == "1" for *triple, label in rows}
