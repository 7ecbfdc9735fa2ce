import shlex
import tomllib
from pathlib import Path

import pytest

from aser_rdf.extras import install_command

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize("extra", ["cluster", "documents", "mcp", "neural"])
def test_the_command_installs_just_the_packages_of_an_extra(extra):
    assert shlex.split(install_command(extra)) == ["pip", "install", *PROJECT["optional-dependencies"][extra]]
