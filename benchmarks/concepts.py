"""The cost of ``conceptualize``: ``python -m benchmarks.concepts STORE [--taxonomy-rows N]``.

The store gets a concept layer, in place of any that it has.
"""

import argparse
import tempfile
from pathlib import Path

import duckdb

from aser_rdf import open_graph
from benchmarks.processes import aser_rdf


def write_taxonomy(path: Path, rows: int) -> None:
    """Made-up rows with about Probase's proportions: 5 million concepts and 12 million instances in 33 million."""
    duckdb.execute(
        f"""
        COPY (
            SELECT 'concept ' || left(md5((hash(i) % ({rows} // 6 + 1))::VARCHAR), 12),
                'instance ' || left(md5((hash(-i) % ({rows} * 3 // 8 + 1))::VARCHAR), 10),
                1 + hash(i, i) % 9
            FROM range({rows}) AS numbers (i)
        ) TO ? (FORMAT csv, DELIMITER '\t', HEADER false)
        """,
        [str(path)],
    )


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("store", type=Path)
    command.add_argument("--taxonomy-rows", type=int, metavar="N", help="use a made-up taxonomy of this many rows")
    arguments = command.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options: list[object] = ["--store", arguments.store]
        if arguments.taxonomy_rows:
            write_taxonomy(Path(folder, "taxonomy.tsv"), arguments.taxonomy_rows)
            options += ["--taxonomy", Path(folder, "taxonomy.tsv")]
        print(aser_rdf("conceptualize", *options))
    with open_graph(arguments.store) as graph:
        layer, counts = graph.manifest.layers["concepts"], graph.manifest.counts
        print(f"graph: {counts['Eventuality']:,} eventualities, {counts.get('Relation', 0):,} edges")
        print("layer:", *(f"{count:,} {name}," for name, count in layer.counts.items()), f"{layer.triples:,} triples")


if __name__ == "__main__":
    main()
