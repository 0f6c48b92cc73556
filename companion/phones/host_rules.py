"""The house rules on the host's phone, each with a line on what it does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.base.words import Text, Value, say, show, term
from companion.engine.action import Refusal
from companion.engine.grammar import whole_number
from companion.engine.house import HouseRule
from companion.live.commands import KeepHouseRules, SetHouseRule, Source
from companion.live.table import LiveTable
from companion.phones.host_page import HostCommand
from companion.phones.views import Button, Control, Field, Group, page

_MOST_BUTTONS = 5


@dataclass(frozen=True, slots=True)
class ChangeRules(HostCommand):
    """Set these values, and say that `what` is now `value`."""

    values: Mapping[str, str]
    what: Text
    value: Value


def change_rules(table: LiveTable, change: ChangeRules) -> None:
    house = table.editor.expected.house
    commands = [SetHouseRule(*each) for each in change.values.items() if each not in house.items()]
    now = all(map(table.applies_at_once, commands))
    for command in commands:
        table.submit(command, Source.PHONE)
    if commands:
        key = "rule-now" if now else "rule"
        table.announcer.aside(say(key, what=change.what, value=change.value))


def rule_groups(table: LiveTable) -> Iterator[Group]:
    """Those of the game in hand, or of every game before one has been chosen."""
    book, house, turn = table.night.book, table.editor.expected.house, table.turn
    games = (turn.rules,) if turn else book.games
    rules = [rule for game in games for rule in game.house_rules]
    now = turn is not None and turn.before_the_first_card
    yield Group("when", (), (), lines=(page("host-rules-now" if now else "host-rules-next"),))
    for name, values in (preset for game in games for preset in game.presets.items()):
        title, is_on = term(f"preset-{name}"), values.items() <= house.items()
        sides = {"on": values, "off": {rule: book.house_rules[rule].default for rule in values}}
        buttons = tuple(
            _button(side, ChangeRules(to, title, term(f"value-{side}")), is_on == (side == "on"))
            for side, to in sides.items()
        )
        yield Group(f"preset-{name}", (), buttons, title, (term(f"about-{name}"),))
    for rule in rules:
        controls = tuple(_controls(rule, house[rule.name]))
        title, about = term(f"rule-{rule.name}"), (term(f"about-{rule.name}"),)
        yield Group(f"rule-{rule.name}", (), controls, title, about, columns=len(controls))
    tonight = tuple((rule.name, house[rule.name]) for rule in rules)
    kept = table.house_rules.for_a_new_night.items() >= set(tonight)
    keep = Button("keep", show("keep-rules"), KeepHouseRules(tonight), chosen=kept)
    yield Group("keep", (), (keep,), lines=(term("about-keep"),))


def _controls(rule: HouseRule, current: str) -> Iterator[Control]:
    allowed = rule.allowed

    def change(value: int | str) -> ChangeRules:
        shown = value if isinstance(value, int) else term(f"value-{value}")
        return ChangeRules({rule.name: str(value)}, term(f"rule-{rule.name}"), shown)

    if not isinstance(allowed, range) or len(allowed) <= _MOST_BUTTONS:
        yield from (_button(str(value), change(value), str(value) == current) for value in allowed)
        return
    least, most = allowed[0], allowed[-1]

    def typed(text: str) -> ChangeRules:
        if (number := whole_number(text.strip(), least, most)) is None:
            raise Refusal("out-of-range", least=least, most=most)
        return change(number)

    label = page("host-number", n=int(current), least=least, most=most)
    yield Field("value", label, typed, page("save"), len(str(most)), digits=True)


def _button(name: str, change: ChangeRules, chosen: bool) -> Button:
    label = change.value if isinstance(change.value, Text) else name
    return Button(name, label, change, chosen=chosen)
