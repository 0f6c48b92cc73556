"""The suite does not run the long runs or the benchmark, so it checks that they still load."""

import importlib

import pytest


@pytest.mark.parametrize(
    "module",
    [
        *(
            f"long_runs.{name}"
            for name in ("bots", "clumsy", "kills", "listen", "mash", "record_cost", "talk")
        ),
        *("benchmarks.__main__", "benchmarks.wired", "docs.showcase"),
        "long_runs.real_kernel.__main__",
    ],
)
def test_it_loads(module):
    assert callable(importlib.import_module(f"tests.{module}").main)
