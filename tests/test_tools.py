"""The commands that measure the product and remake its weights keep up with it."""

import importlib
import pkgutil

import pytest

import benchmarks
import training

MODULES = [
    module.name
    for package in (benchmarks, training)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]


# Some of them need torch.
@pytest.mark.integration
@pytest.mark.parametrize("name", MODULES)
def test_each_can_be_imported_and_says_what_it_does(name):
    assert importlib.import_module(name).__doc__
