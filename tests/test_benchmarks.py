"""The benchmarks are too slow to run here, but a rename must not break them unseen."""

import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = [
    ".".join(each.relative_to(ROOT).with_suffix("").parts) for each in sorted(ROOT.glob("benchmarks/**/*.py"))
]


@pytest.mark.parametrize("name", MODULES)
def test_a_benchmark_can_be_imported(name):
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != "gensim":
            raise
        pytest.skip("It needs the extra `bench`.")
