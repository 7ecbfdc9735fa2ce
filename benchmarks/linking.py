"""Links a store to WordNet; prints the cost, the coverage, and a seeded sample of top links to judge.

python -m benchmarks.linking STORE [--seed 1]
"""

import random
from pathlib import Path

import click

from aser_rdf import Link, open_graph, read_links
from aser_rdf.graph.sparql import python_rows
from aser_rdf.linking.synsets import PRINCETON
from benchmarks.processes import aser_rdf

#: Coverage is estimated from the tokens of this many eventualities. Ids are hashes, so any are a fair sample.
SAMPLED_EVENTUALITIES = 100_000
OCCURRENCES = f"""
SELECT ?word ?tag ?lemma ?label ?frequency {{
  {{ SELECT ?event {{ ?event a aser:Eventuality }} LIMIT {SAMPLED_EVENTUALITIES} }}
  LATERAL {{
    ?event aser:frequency ?frequency ; rdfs:label ?label ; aser:token ?token .
    ?token aser:tag ?tag ; aser:word ?word FILTER (?tag IN ("NN", "NNS") || STRSTARTS(?tag, "VB"))
    ?word rdfs:label ?lemma
  }}
}}
"""


@click.command(help=__doc__)
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1)
@click.option("--size", default=200)
def main(store: Path, seed: int, size: int) -> None:
    print("link wordnet:", aser_rdf("link", "wordnet", "--store", store), flush=True)
    with open_graph(store) as graph:
        best: dict[tuple[str, str], Link] = {}
        for link in sorted(read_links(graph), key=lambda link: (-link.confidence, link.object)):
            if link.object.startswith(PRINCETON):
                best.setdefault((link.subject, link.object[-1]), link)
        rows = sorted(python_rows(graph.select(OCCURRENCES)))
        print(f"{sum(graph.manifest.layers['links'].counts.values()):,} links")
    occurrences = [
        (best.get((word, tag[0].lower())), lemma, label, frequency) for word, tag, lemma, label, frequency in rows
    ]
    linked = [each for each in occurrences if each[0]]
    print(
        f"occurrences linked in their part of speech: {sum(e[3] for e in linked) / sum(e[3] for e in occurrences):.1%}"
    )
    # Auxiliaries and the copula are a third of all verbs, and their senses cannot be judged.
    content = [each for each in linked if each[1] not in ("be", "do", "have")]
    for number, (link, lemma, label, _) in enumerate(random.Random(seed).sample(content, min(size, len(content))), 1):
        print(number, lemma, label, link.object_label, link.object.removeprefix(PRINCETON), sep="\t")


if __name__ == "__main__":
    main()
