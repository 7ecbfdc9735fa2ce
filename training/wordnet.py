"""Makes the shipped WordNet table: ``python -m training.wordnet WORDNET_DIR ILI_MAP OEWN_SYNSETS``.

The table has three parts, with an empty line between them: the licence, the synsets and the senses of each lemma.
"""

import argparse
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from aser_rdf.concepts.wordnet import TABLE, UNTAGGED
from aser_rdf.corpus import open_text

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
#: The part of speech of each synset type, which a sense key gives as a digit.
PARTS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r", "1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
CREDITS = """\
Derived from WordNet 3.0, under the licence below, by `python -m training.wordnet`.
ILI ids: the Collaborative Interlingual Index, Global WordNet Association, CC BY 4.0.
Wikidata ids: Open English WordNet, by its team and derived from Princeton WordNet, CC BY 4.0.
https://creativecommons.org/licenses/by/4.0/
"""

#: A part of speech and an offset in the local files.
Local = tuple[str, str]


def read_synsets(wordnet: Path) -> dict[Local, list[str]]:
    """The fields of each line of the data files, in their order and without the gloss."""
    return {
        (part, line[:8]): line.partition(" | ")[0].split()
        for part, name in FILES.items()
        for line in (wordnet / f"data.{name}").read_text(encoding="utf-8").splitlines()
        if not line.startswith(" ")
    }


def princeton_ids(synsets: dict[Local, list[str]], ili_map: Path) -> dict[Local, tuple[str, str]]:
    """Each synset's id and ILI id. Debian's build shifts some offsets but keeps their order, so they pair by rank."""
    with open_text(ili_map) as file:
        rows = sorted((PARTS[identifier[-1]], identifier, ili) for ili, identifier in map(str.split, file))
    return {local: (identifier, ili) for local, (_, identifier, ili) in zip(sorted(synsets), rows, strict=True)}


def wikidata_ids(oewn: Path) -> dict[str, str]:
    with open_text(oewn) as file:
        rows = (line.rstrip("\n").split("\t") for line in file)
        return {ili: wikidata.replace("|", " ") for _, ili, _, _, wikidata in rows}


def read_senses(wordnet: Path) -> Iterator[tuple[str, Local, int, int]]:
    """Each sense's lemma, synset, number and tag count."""
    for key, offset, number, count in map(str.split, (wordnet / "index.sense").read_text("utf-8").splitlines()):
        lemma, _, place = key.partition("%")
        yield lemma.replace("_", " "), (PARTS[place[0]], offset), int(number), int(count)


def pointers_up(fields: list[str]) -> list[tuple[str, Local]]:
    """A synset's pointers to its hypernyms or, for a satellite, to its head."""
    start = 5 + 2 * int(fields[3], 16)
    pointers = (fields[at : at + 3] for at in range(start, start + 4 * int(fields[start - 1]), 4))
    upward = ("&",) if fields[2] == "s" else ("@", "@i")
    return [(symbol, (PARTS[part], offset)) for symbol, offset, part in pointers if symbol in upward]


def frequencies(wordnet: Path, synsets: dict[Local, list[str]]) -> dict[Local, float]:
    parents = {local: {above for _, above in pointers_up(fields)} for local, fields in synsets.items()}
    totals = dict.fromkeys(synsets, 0.0)
    for _, local, _, count in read_senses(wordnet):
        level, reached = {local}, set[Local]()
        while level:
            reached |= level
            level = {above for below in level for above in parents[below]} - reached
        for each in reached:
            totals[each] += count + UNTAGGED
    return totals


def synset_lines(
    wordnet: Path, synsets: dict[Local, list[str]], ids: dict[Local, tuple[str, str]], wikidata: dict[str, str]
) -> Iterator[str]:
    frequency = frequencies(wordnet, synsets)
    for local, fields in synsets.items():
        _, file, kind, size, *words = fields
        identifier, ili = ids[local]
        assert identifier[-1] == kind, f"{identifier} was paired with a synset of type {kind}"
        lemmas = (re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in words[: 2 * int(size, 16) : 2])
        pointers = pointers_up(fields)
        hypernyms = " ".join(ids[above][0] for _, above in pointers)
        instance = "i" if any(symbol == "@i" for symbol, _ in pointers) else ""
        row = (ili, file, "|".join(lemmas), hypernyms, instance, wikidata.get(ili, ""), f"{frequency[local]:.1f}")
        yield "\t".join((kind + identifier[:-2], *row))


def lemma_lines(wordnet: Path, ids: dict[Local, tuple[str, str]]) -> Iterator[str]:
    senses = defaultdict(list)
    for lemma, local, number, count in read_senses(wordnet):
        senses[lemma, local[0]].append((-count, number, ids[local][0] + (f":{count}" if count else "")))
    for (lemma, part), entries in senses.items():
        yield f"{lemma}\t{part}\t{' '.join(entry for *_, entry in sorted(entries))}"


def licence(wordnet: Path) -> str:
    with (wordnet / "data.noun").open(encoding="utf-8") as file:
        notice = [line.strip().lstrip("0123456789").strip() for line in file if line.startswith(" ")]
    return "\n".join(f"# {line}".rstrip() for line in [*CREDITS.split("\n"), *notice])


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("wordnet", type=Path, help="WordNet 3.0's files with index.sense, as in /usr/share/wordnet")
    command.add_argument("ili_map", type=Path, help="CILI's ili-map-pwn30.tab")
    command.add_argument("oewn", type=Path, help="Open English WordNet as TSV: id, ili, lemmas, hypernyms, wikidata")
    command.add_argument("--output", type=Path, default=TABLE, help="default: the table in the package")
    arguments = command.parse_args()
    synsets = read_synsets(arguments.wordnet)
    ids = princeton_ids(synsets, arguments.ili_map)
    notice = licence(arguments.wordnet)
    parts = (
        synset_lines(arguments.wordnet, synsets, ids, wikidata_ids(arguments.oewn)),
        lemma_lines(arguments.wordnet, ids),
    )
    text = "\n\n".join([notice, *("\n".join(sorted(lines)) for lines in parts)])
    arguments.output.write_bytes(gzip.compress(text.encode(), mtime=0))
    arguments.output.with_name("wordnet.LICENSE").write_text(notice + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
