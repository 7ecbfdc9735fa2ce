"""The ``aser-rdf`` command: a thin layer over the Python API.

Each module of ``commands`` adds its commands to the groups in ``groups``. They import the API inside their functions,
so that ``--help`` loads none of it.
"""

import importlib
import pkgutil

from aser_rdf.cli import commands
from aser_rdf.cli.groups import main

for _module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{_module.name}")

__all__ = ["main"]
