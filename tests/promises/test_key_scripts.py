"""A key script that was written for a release stores the same record in every later one."""

import tomllib
from pathlib import Path

import pytest

SCRIPTS = tomllib.loads(Path(__file__).with_name("key_scripts.toml").read_text("utf-8"))["script"]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script["name"])
def test_a_released_script_stores_the_same_record(sit, script):
    box = sit(script["players"].split(","), script["game"]) if "players" in script else sit()
    assert box.press(script["keys"]).record == script["record"].splitlines()
