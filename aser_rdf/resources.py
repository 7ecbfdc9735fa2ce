"""Where the shipped ontology, queries, converter definitions and sample lie."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds these folders under _data; a checkout holds them beside the package.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ONTOLOGY = _ROOT / "ontology"
SPARQL = _ROOT / "sparql"
EXPORTERS = _ROOT / "exporters"
EXAMPLES = _ROOT / "examples"
