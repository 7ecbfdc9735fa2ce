"""Whether the ``neural`` extra is installed."""

from importlib.util import find_spec

from aser_rdf.errors import ModelError
from aser_rdf.extras import install_command


def require_extra() -> None:
    if missing := [name for name in ("torch", "transformers", "safetensors") if not find_spec(name)]:
        remedy = f"install the neural extra with `{install_command('neural')}`"
        raise ModelError(f"the neural scorer needs {', '.join(missing)}; {remedy}")
