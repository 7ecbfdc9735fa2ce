"""Where downloads are kept between runs."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_directory() -> Path:
    """Return ``$ASER_RDF_CACHE``, or else this user's cache folder for aser-rdf. It may not exist yet."""
    override = os.environ.get("ASER_RDF_CACHE")
    return Path(override).expanduser().absolute() if override else user_cache_path("aser-rdf", appauthor=False)
