"""Whether the ``neural`` extra is installed."""

from importlib.util import find_spec

from aser_rdf.errors import ModelError

_INSTALL = "pip install 'aser-rdf[neural]'"


def require_extra() -> None:
    if missing := [name for name in ("torch", "transformers", "safetensors") if not find_spec(name)]:
        raise ModelError(f"the neural scorer needs {', '.join(missing)}; install it with `{_INSTALL}`")
