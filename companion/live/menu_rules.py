"""The menu of house rules."""

from collections.abc import Iterator, Mapping
from functools import partial

from companion.core.action import Action, Refusal, action
from companion.core.house import HouseRule
from companion.core.keys import Key
from companion.core.words import Text, Value, say, show, term
from companion.live.asks import Ask, Number, Option, Result
from companion.live.questions import reading
from companion.live.steps import Do, Notice, Rewrite, Say, Then
from companion.live.table import LiveTable


def house_rules(table: LiveTable) -> Ask:
    """Those of the game in hand, with its presets and a way to keep them."""
    options = list(_options(table))
    sheets = [Ask("about", option.label, lines=(option.about,)) for option in options]
    return Ask(
        "rules",
        show("house-rules"),
        options=[*options, Option("", lambda: reading(sheets), (Key.PLUS4,))],
        hint=show("hint-house-rules"),
        help=say("help-house-rules"),
    )


def set_rules(table: LiveTable, values: Mapping[str, str]) -> Rewrite | tuple[Action, ...]:
    """For the game in hand if its first card is still to come, and otherwise from the next."""
    game, lines = table.game, tuple(action("rule", *each) for each in values.items())
    own = {rule.name for rule in game.rules.house_rules} if game else set()
    if not (game and game.before_the_first_card(table.night) and values.keys() <= own):
        return lines
    since = table.now.since("game")
    night = table.editor.before(since[0])
    try:
        for each in (*lines, *(line.action for line in since)):
            night = night.apply(each).night
    except Refusal:
        return lines
    return Rewrite(since[0], (*lines, *since), term("line-rule"))


def _options(table: LiveTable) -> Iterator[Option]:
    games = [table.game.rules] if table.game else table.night.book.games
    rules, house = (
        [rule for game in games for rule in game.house_rules],
        table.editor.expected.house,
    )
    for name, values in (preset for game in games for preset in game.presets.items()):
        on, label = values.items() <= house.items(), term(f"preset-{name}")
        other = {rule.name: rule.default for rule in rules if rule.name in values} if on else values
        about, then = term(f"about-{name}"), term("value-off" if on else "value-on")
        switch = partial(_change, table, other, label, then, about, Then.STAY)
        yield Option(label, switch, value=term("value-on" if on else "value-off"), about=about)
    yield from (_option(table, rule, house[rule.name]) for rule in rules)
    tonight = tuple((rule.name, house[rule.name]) for rule in rules)
    kept = table.house_rules.for_a_new_night.items() >= set(tonight)
    keep = Do(partial(table.house_rules.keep, tonight)), Say(say("rules-kept")), Then.STAY
    value = term("value-kept") if kept else ""
    yield Option(show("keep-rules"), keep, value=value, about=term("about-keep"))


def _option(table: LiveTable, rule: HouseRule, coming: str) -> Option:
    label, about, allowed = term(f"rule-{rule.name}"), term(f"about-{rule.name}"), rule.allowed

    def worded(value: str) -> Value:
        return int(value) if isinstance(allowed, range) else term(f"value-{value}")

    def change(value: int | str, then: Then = Then.BACK) -> Result:
        return _change(table, {rule.name: str(value)}, label, worded(str(value)), about, then)

    def choose() -> Result:
        if isinstance(allowed, range) and len(allowed) > 2:
            number = Number(allowed, change)
            return Ask("number", label, number, big=worded(coming), spoken=(about,))
        values = [str(value) for value in allowed]
        return change(values[(values.index(coming) + 1) % len(values)], Then.STAY)

    in_force = ((table.game and table.game.house(table.night)) or {}).get(rule.name, coming)
    value = worded(coming)
    if in_force != coming:
        value = show("now-and-next", now=worded(in_force), then=value)
    return Option(label, choose, value=value, about=about)


def _change(
    table: LiveTable, values: Mapping[str, str], what: Text, value: Value, about: Text, then: Then
) -> Result:
    house = table.editor.expected.house
    if not (changes := {name: each for name, each in values.items() if house[name] != each}):
        return then
    steps = set_rules(table, changes)
    now = isinstance(steps, Rewrite)
    when = show("from-now" if now else "from-next-game")
    notice = Notice(show("rule-is", what=what, value=value), (about, when))
    return (
        steps,
        Say(say("rule-now" if now else "rule", what=what, value=value)),
        Say(about),
        notice,
        then,
    )
