"""The house rules, for the rest of the night."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.base.words import Value, say, show, term
from companion.engine.action import action
from companion.engine.house import HouseRule
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Choice, Menu
from companion.keypad.screens.questions import Number

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


def house_rules(panel: Panel) -> Screen:
    def choices() -> list[Choice]:
        return [
            Choice(term(f"rule-{name}"), partial(_change, panel, rule), _value(panel, rule))
            for name, rule in panel.scribe.book.house_rules.items()
        ]

    return Menu(panel, show("house-rules"), choices)


def _value(panel: Panel, rule: HouseRule) -> Value:
    value = panel.night.house[rule.name]
    return value if isinstance(rule.allowed, range) else term(f"value-{value}")


def _change(panel: Panel, rule: HouseRule) -> None:
    def choose(value: int | str) -> None:
        panel.face.note(show("from-next-game"))
        panel.record(action("rule", rule.name, value))
        if panel.night.house[rule.name] == str(value):
            panel.say(say("rule", what=term(f"rule-{rule.name}"), value=_value(panel, rule)))

    allowed = rule.allowed
    if isinstance(allowed, range):
        panel.open(Number(panel, term(f"rule-{rule.name}"), _value(panel, rule), allowed, choose))
    else:
        choose(allowed[(allowed.index(panel.night.house[rule.name]) + 1) % len(allowed)])
