"""The suite does not run the long runs or the benchmark, so it checks that they still load."""

import importlib

import pytest


@pytest.mark.parametrize(
    "module",
    [
        *(f"long_runs.{name}" for name in ("bots", "kills", "listen", "mash", "record_cost")),
        *("benchmarks.__main__", "benchmarks.talk", "benchmarks.wired", "pictures.showcase"),
        "long_runs.real_kernel.__main__",
    ],
)
def test_it_loads(module):
    assert callable(importlib.import_module(f"tools.{module}").main)
