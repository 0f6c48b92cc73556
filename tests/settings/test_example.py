import re
import tomllib
from pathlib import Path

import pytest

from companion.games import BOOK
from companion.settings.load import load_settings
from companion.settings.model import Settings
from companion.settings.values import allowed, known_keys

EXAMPLE = Path(__file__).parents[2] / "config/example.toml"


def test_the_example_changes_nothing():
    rules = {name: rule.default for name, rule in BOOK.house_rules.items()}
    assert load_settings(EXAMPLE, BOOK.house_rules) == Settings(rules=rules)


def test_the_example_has_every_setting():
    # A setting with no default can only be shown in a comment.
    text = re.sub(r"^# (?=[a-z-]+ = )", "", EXAMPLE.read_text("utf-8"), flags=re.MULTILINE)
    shown = {section: set(keys) for section, keys in tomllib.loads(text).items()}
    known = known_keys() | {"rules": BOOK.house_rules}
    assert shown == {section: set(keys) for section, keys in known.items()}


@pytest.mark.parametrize("section", sorted(known_keys().keys() - {"rules"}))
def test_every_setting_can_say_what_it_allows(section):
    for key in known_keys()[section]:
        assert re.match(r'an? |true or false|text in quotes|"', allowed(section, key))
