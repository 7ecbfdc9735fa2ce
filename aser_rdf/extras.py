"""What to tell a user who lacks an extra."""

import shlex
from importlib.metadata import requires


def install_command(extra: str) -> str:
    """It names the extra's own packages, since the project may have come from a folder, a wheel or a git URL."""
    requirements = (each.partition(";") for each in requires("aser-rdf") or ())
    return shlex.join(["pip", "install", *(package.strip() for package, _, marker in requirements if extra in marker)])
