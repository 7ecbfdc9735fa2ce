"""``python -m tests.released_store`` packs a small store of today's format, which every later release must open."""

import tarfile
import tempfile
from pathlib import Path

import aser_rdf
from aser_rdf import resources
from aser_rdf.graph.manifest import FORMAT_VERSION
from tests.support import add_every_layer, triples_of
from tests.surface import RELEASED

REPORTS = """\
id,date,site,floor,text
A1,2023-01-12,kitchen,1,"I was hungry, so I ate a pizza. She used a knife to cut bread."
A2,2023-06-30,kitchen,1,"I ate a pizza because I was hungry. Tom opened the window to cool the room."
A3,2024-02-03,cellar,-1,"Corrosion caused a leak. The coating prevents corrosion. The pipe may burst."
A4,2024-03-15,cellar,-1,"The leak was caused by corrosion. The valve did not close because it was frozen."
A5,2024-09-01,garden,0,"The dog barked because it was hungry. Mary fed the dog because it was hungry."
A6,2024-09-02,garden,0,"She was tired, so she slept. She slept because she was tired. He was tired, so he sat down."
"""


def make(store):
    table = store.with_name("reports.csv")
    table.write_text(REPORTS, encoding="utf-8")
    aser_rdf.build(table, store=store, id_field="id", keep_fields="all", slim=True)
    aser_rdf.attach(resources.EXAMPLES / "hazards.ttl", store=store)
    add_every_layer(store)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        store, triples = Path(scratch, "store"), Path(scratch, "triples.nt")
        make(store)
        triples.write_text("".join(f"{triple}\n" for triple in sorted(triples_of(store))), encoding="utf-8")
        # An archive that exists has been released, and is never made again.
        with tarfile.open(RELEASED / f"store-{FORMAT_VERSION}.tar.xz", "x:xz") as archive:
            for path in (store, triples):
                archive.add(path, path.name)
