"""Screens on which one thing is chosen from a list."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.loop import Job
from companion.base.words import Player, Text, Value, say, show
from companion.keypad.screen import Screen
from companion.keypad.view import Item, View, seat_item, seats

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


@dataclass(frozen=True, slots=True)
class Choice:
    label: Value
    choose: Job
    value: Value = ""


class Menu(Screen):
    """Choices by digit, a page at a time. Four fill the width, and eight go in two columns."""

    def __init__(
        self,
        panel: Panel,
        title: Value,
        choices: Callable[[], Sequence[Choice]],
        *,
        per_page: int = 4,
    ) -> None:
        super().__init__(panel)
        self._title = title
        self._choices = choices
        self._per_page = per_page
        self._turned = 0

    def _page(self) -> tuple[Sequence[Choice], int, int]:
        choices = self._choices()
        pages = max(1, -(-len(choices) // self._per_page))
        page = self._turned % pages
        return choices[page * self._per_page :][: self._per_page], page + 1, pages

    def view(self) -> View:
        choices, page, pages = self._page()
        return View(
            show("hint-more" if pages > 1 else "hint-list"),
            self._title,
            corner=show("page", n=page, of=pages) if pages > 1 else "",
            items=tuple(Item(n, each.label, each.value) for n, each in enumerate(choices, 1)),
            lines=(show("none"),),
        )

    def press(self, key: Key) -> bool:
        choices, _, pages = self._page()
        if key is Key.GO and pages > 1:
            self._turned += 1
        elif key is Key.GO:
            self.panel.finish()
        elif key.digit and key.digit <= len(choices):
            choices[key.digit - 1].choose()
        else:
            return False
        return True


class Pick(Screen):
    """One player. Those not `among` the likely ones can be picked too, and the rules will say."""

    help = say("help-pick")

    def __init__(
        self,
        panel: Panel,
        title: Text,
        choose: Callable[[Player], None],
        among: Iterable[int] | None = None,
    ) -> None:
        super().__init__(panel)
        self._title = title
        self._choose = choose
        self._among = None if among is None else set(among)

    def view(self) -> View:
        players = [p for p in self.table.players if self._among is None or p.id in self._among]
        items = tuple(map(seat_item, players))
        return View(
            show("hint-pick"),
            self._title,
            items=items,
            lines=(show("none"),),
            lights=seats(players),
        )

    def press(self, key: Key) -> bool:
        if player := self.picked(key):
            self._choose(player)
        return player is not None


class Pages(Screen):
    """Something to read. GO turns the page, and closes the last."""

    help = say("help-go")

    def __init__(self, panel: Panel, pages: Sequence[View]) -> None:
        super().__init__(panel)
        self._pages = pages
        self._page = 0

    def view(self) -> View:
        last = self._page == len(self._pages) - 1
        return replace(self._pages[self._page], hint=show("hint-close" if last else "hint-next"))

    def press(self, key: Key) -> bool:
        if key is Key.GO and self._page == len(self._pages) - 1:
            self.panel.finish()
        elif key is Key.GO:
            self._page += 1
        return key is Key.GO

    def back(self) -> bool:
        turned = self._page > 0
        self._page -= turned
        return turned


def page(title: Value, *, items: Iterable[Item] = (), lines: Iterable[Value] = ()) -> View:
    """One for `Pages`, which gives it its hint."""
    return View(show("hint-next"), title, items=tuple(items), lines=tuple(lines))


def tally_pages(panel: Panel, kinds: Iterable[str]) -> list[View]:
    """How often each thing has happened to each player. In seat order, since it is no contest."""
    tally, players = panel.scribe.history.latest.tally, panel.night.table.players
    counted = {kind: [(p, tally.get((p.id, kind), 0)) for p in players] for kind in kinds}
    return [
        page(show(f"tally-{kind}"), items=(Item("", player, n) for player, n in counts if n))
        for kind, counts in counted.items()
        if any(n for _, n in counts)
    ]
