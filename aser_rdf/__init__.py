"""Turn English text into a weighted knowledge graph of events.

The public names are listed in ``__init__.pyi``. They load on first use, so that importing the package is instant.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
