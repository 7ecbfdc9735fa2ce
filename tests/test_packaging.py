"""The package as users install it."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(folder):
    """Built through the sdist, as a release is."""
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    (path,) = folder.glob("*.whl")
    with zipfile.ZipFile(path) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"aser_rdf"}
    return path


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.integration
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_from_another_folder(source, tmp_path):
    target, elsewhere = tmp_path / "installed", tmp_path / "elsewhere"
    run(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target, source(tmp_path / "dist"))
    elsewhere.mkdir()
    # Without site, the checkout's editable install is out of sight, and only the dependencies are borrowed.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(target), sysconfig.get_path("purelib")])}
    command = [sys.executable, "-S", target / "bin" / "aser-rdf"]
    assert "i eat sandwich" in run(*command, "demo", cwd=elsewhere, env=environment)
    assert (elsewhere / "aser-demo.ttl").stat().st_size > 1_000_000
    for arguments in (["conceptualize"], ["convert", "conceptnet"], ["convert", "atomic"], ["link", "wordnet"]):
        run(*command, *arguments, cwd=elsewhere, env=environment)
    assert "conforms" in run(*command, "validate", cwd=elsewhere, env=environment)
