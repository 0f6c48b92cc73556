"""The menu of house rules, and the offer of one that a table needs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion.base.keys import Key
from companion.base.words import Text, Value, say, show, term
from companion.engine.action import NeedsHouseRule, Refusal, action
from companion.engine.house import HouseRule
from companion.keypad.screen import STAY, Back, Open, Response, Say, Screen, Then, UnlessScripted
from companion.keypad.screens.lists import Number, Pages, page
from companion.keypad.view import ROWS, Item, View
from companion.live.commands import KeepHouseRules, SetHouseRule
from companion.live.table import LiveTable

_FIXED = 13
"""So many rules, from the rulebook's first, keep one page and digit whichever game is in hand."""
_FIXED_PAGES = -(-_FIXED // ROWS)
_EXPLAINS_FOR = 3.0


@dataclass(frozen=True, slots=True)
class _Row:
    label: Text
    value: Value
    about: Text
    choose: Callable[[], Response]


class HouseRulesScreen(Screen):
    """The rules of the game in hand, four to a page, with its presets and a way to keep them.

    Digits 1 to 4 belong to the fixed rules of every game, and all else takes 5 and up. So a key
    script can reach another game's rule, which is not listed, by the keys that it always could.
    """

    help = say("help-house-rules")

    def __init__(self, table: LiveTable) -> None:
        super().__init__(table)
        book, mode = table.night.book, table.night.mode
        game = book.game_of(mode) if mode else None
        self._fixed = tuple(book.house_rules.values())[:_FIXED]
        self._rules = game.house_rules if game else self._fixed
        self._presets = game.presets if game else {}
        self._page = 0
        self._changed: View | None = None
        """What has just been set, with what it does. It covers the list for a moment."""

    def view(self) -> View:
        pages = self._pages()
        rows = pages[self._page]
        listed = [number for number, each in enumerate(pages) if each or number == self._page]
        return self._changed or View(
            show("hint-house-rules"),
            show("house-rules"),
            corner=show("page", n=listed.index(self._page) + 1, of=len(listed)),
            items=tuple(Item(digit, row.label, row.value) for digit, row in rows.items()),
            lines=(show("none"),),
        )

    def shown(self) -> Response:
        return STAY if self.seen else UnlessScripted(Then(self._pass_over_empty_pages), STAY)

    def press(self, key: Key) -> Response | None:
        self._changed, pages = None, self._pages()
        rows = pages[self._page]
        if key is Key.GO:
            self._page = (self._page + 1) % len(pages)
            return UnlessScripted(Then(self._pass_over_empty_pages), STAY)
        if key is Key.PLUS4 and rows:
            about = [page(row.label, lines=[row.about]) for row in rows.values()]
            return Open(Pages(self.table, about))
        if key.digit in rows:
            return rows[key.digit].choose()
        if unlisted := self._fixed_on(self._page).get(key.digit or 0):
            return UnlessScripted(Then(_not_this_games), Then(partial(self._change, unlisted)))
        return None

    def _pass_over_empty_pages(self) -> Response:
        pages = self._pages()
        while not pages[self._page]:
            self._page = (self._page + 1) % len(pages)
        return STAY

    # The rows

    def _pages(self) -> list[dict[int, _Row]]:
        others = list(self._other_rows())
        pages: list[dict[int, _Row]] = []
        while others or len(pages) < _FIXED_PAGES:
            fixed = self._fixed_on(len(pages)).items()
            rows = {digit: self._rule_row(rule) for digit, rule in fixed if rule in self._rules}
            room = ROWS - len(rows)
            pages.append(rows | dict(enumerate(others[:room], ROWS + 1)))
            del others[:room]
        return pages

    def _fixed_on(self, number: int) -> dict[int, HouseRule]:
        return dict(enumerate(self._fixed[number * ROWS :][:ROWS], 1))

    def _other_rows(self) -> Iterator[_Row]:
        yield from (self._preset_row(name, values) for name, values in self._presets.items())
        yield from (self._rule_row(rule) for rule in self._rules if rule not in self._fixed)
        yield self._keep_row()

    @property
    def _house(self) -> Mapping[str, str]:
        return self.table.editor.expected.house

    def _rule_row(self, rule: HouseRule) -> _Row:
        name, value = rule.name, self._house[rule.name]
        shown = value if isinstance(rule.allowed, range) else term(f"value-{value}")
        return _Row(term(f"rule-{name}"), shown, term(f"about-{name}"), partial(self._change, rule))

    def _preset_row(self, name: str, values: Mapping[str, str]) -> _Row:
        on = values.items() <= self._house.items()
        defaults = {rule.name: rule.default for rule in self._rules if rule.name in values}

        def switch() -> Response:
            changes = (defaults if on else values).items()
            wanted = {rule: value for rule, value in changes if self._house[rule] != value}
            return self._set(wanted, partial(self._preset_row, name, values))

        value = term("value-on" if on else "value-off")
        return _Row(term(f"preset-{name}"), value, term(f"about-{name}"), switch)

    def _keep_row(self) -> _Row:
        tonight = tuple((rule.name, self._house[rule.name]) for rule in self._rules)
        kept = self.table.house_rules.for_a_new_night.items() >= set(tonight)
        keep = KeepHouseRules(tonight), Say(say("rules-kept"))
        value = term("value-kept") if kept else ""
        return _Row(show("keep-rules"), value, term("about-keep"), lambda: keep)

    # Changing them

    def _change(self, rule: HouseRule) -> Response:
        row, allowed = self._rule_row(rule), rule.allowed

        def choose(value: int | str) -> Response:
            return self._set({rule.name: str(value)}, partial(self._rule_row, rule))

        if isinstance(allowed, range) and len(allowed) > 2:
            number = Number(self.table, row.label, row.value, allowed, choose)
            return Open(number), Say(row.about)
        values = [str(value) for value in allowed]
        return choose(values[(values.index(self._house[rule.name]) + 1) % len(values)])

    def _set(self, values: Mapping[str, str], row: Callable[[], _Row]) -> Response:
        commands = tuple(SetHouseRule(name, value) for name, value in values.items())
        now = all(map(self.table.applies_at_once, commands))
        lines = tuple(action("rule", name, value) for name, value in values.items())
        return UnlessScripted(
            (commands, Then(lambda: self._confirm(row(), now=now))),
            (lines, Then(lambda: self._confirm(row(), now=False))),
        )

    def _confirm(self, row: _Row, *, now: bool) -> Response:
        when = show("from-now" if now else "from-next-game")
        self._changed = changed = replace(
            page(row.label, lines=[row.about, when]), hint=show("hint-more"), corner=row.value
        )

        def uncover() -> Response:
            self._changed = None if self._changed is changed else self._changed
            return STAY

        said = say("rule-now" if now else "rule", what=row.label, value=row.value)
        return Say(said), Say(row.about), Then(uncover, _EXPLAINS_FOR)


def _not_this_games() -> Response:
    raise Refusal("not-on-this-page")


class OfferScreen(Screen):
    """Offers the house rule that a response needs. GO is `yes`, and `otherwise` has other keys."""

    help = say("help-confirm")

    def __init__(
        self,
        table: LiveTable,
        need: NeedsHouseRule,
        yes: Response,
        otherwise: Callable[[Key], Response | None] = lambda key: None,
    ) -> None:
        super().__init__(table)
        self._offer = "-".join(("offer", *need.remedy.words))
        self._reason = need.reason
        self._yes = yes
        self._otherwise = otherwise

    def view(self) -> View:
        return View(show("hint-confirm"), show(self._offer), lines=(self._reason,))

    def shown(self) -> Response:
        return Say(self._reason), Say(say(self._offer))

    def press(self, key: Key) -> Response | None:
        response = self._yes if key is Key.GO else self._otherwise(key)
        return None if response is None else (Back(), response)
