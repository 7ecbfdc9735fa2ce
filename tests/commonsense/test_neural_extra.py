"""What a user without torch is told."""

import sys

import pytest

from aser_rdf import ModelError
from aser_rdf.commonsense.neural import score_triples


@pytest.fixture(autouse=True)
def without_torch(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)


@pytest.mark.parametrize("command", [["score", "-"], ["train", "--atomic", "-"]])
def test_the_commands_name_the_extra(cli, command):
    result = cli(*command, input="wolf\tCapableOf\thowl\n", status=1)
    assert "pip install 'safetensors" in result.stderr
    assert not result.stdout


def test_the_function_names_the_extra():
    with pytest.raises(ModelError, match=r"needs torch.*neural extra with `pip install .*'torch>="):
        score_triples([("wolf", "CapableOf", "howl")])
