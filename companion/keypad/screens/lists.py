"""The plain screens that menus are built from: a list, a player, pages, a yes and a number."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from companion.base.draft import Draft
from companion.base.keys import Key
from companion.base.words import Player, Text, Value, say, show
from companion.engine.action import Refusal
from companion.keypad.screen import STAY, Back, Choice, Close, Response, Say, Screen, stay_if
from companion.keypad.view import Item, View, lights_of, seat_item
from companion.live.table import LiveTable


class Menu(Screen):
    """Choices by digit, a page at a time. Four fill the width, and eight go in two columns.

    None holds the digit of a choice that is not on offer.
    """

    def __init__(
        self,
        table: LiveTable,
        title: Value,
        choices: Callable[[], Sequence[Choice | None]],
        *,
        per_page: int = 4,
    ) -> None:
        super().__init__(table)
        self._title = title
        self._choices = choices
        self._per_page = per_page
        self._turned = 0

    def _page(self) -> tuple[Sequence[Choice | None], int, int]:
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
            items=tuple(
                Item(n, each.label, each.value, beside=each.beside)
                for n, each in enumerate(choices, 1)
                if each
            ),
            lines=(show("none"),),
            strangers=tuple(c.label for c in self._choices() if c and isinstance(c.label, Player)),
        )

    def press(self, key: Key) -> Response | None:
        choices, _, pages = self._page()
        if key is Key.GO:
            self._turned += 1
            return STAY if pages > 1 else Close()
        choice = choices[key.digit - 1] if key.digit and key.digit <= len(choices) else None
        return choice.choose() if choice else None


class Pick(Screen):
    """One player. Those not `among` the likely ones can be picked too, and the rules will say."""

    help = say("help-pick")
    picks_players = True

    def __init__(
        self,
        table: LiveTable,
        title: Text,
        choose: Callable[[Player], Response],
        among: Iterable[int] | None = None,
    ) -> None:
        super().__init__(table)
        self._title = title
        self._choose = choose
        self._among = None if among is None else set(among)

    def view(self) -> View:
        players = [p for p in self.seats.players if self._among is None or p.id in self._among]
        return View(
            show("hint-pick"),
            self._title,
            items=tuple(map(seat_item, players)),
            lines=(show("none"),),
            lights=lights_of(players),
        )

    def press(self, key: Key) -> Response | None:
        player = self.picked(key)
        return self._choose(player) if player else None


class Pages(Screen):
    """Something to read. GO turns the page, and closes the last."""

    help = say("help-go")

    def __init__(self, table: LiveTable, pages: Sequence[View]) -> None:
        super().__init__(table)
        self._pages = pages
        self._page = 0

    def view(self) -> View:
        last = self._page == len(self._pages) - 1
        return replace(self._pages[self._page], hint=show("hint-close" if last else "hint-next"))

    def press(self, key: Key) -> Response | None:
        if key is not Key.GO:
            return None
        if self._page == len(self._pages) - 1:
            return Close()
        self._page += 1
        return STAY

    def back(self) -> Response | None:
        turned = self._page > 0
        self._page -= turned
        return stay_if(turned)


def page(title: Value, *, items: Iterable[Item] = (), lines: Iterable[Value] = ()) -> View:
    """One for `Pages`, which gives it its hint."""
    return View(show("hint-next"), title, items=tuple(items), lines=tuple(lines))


def tally_pages(table: LiveTable, kinds: Iterable[str]) -> list[View]:
    """How often each thing has happened to each player. In seat order, since it is no contest."""
    tally, players = table.history.latest.tally, table.night.table.players
    counted = {kind: [(p, tally.get((p.id, kind), 0)) for p in players] for kind in kinds}
    return [
        page(show(f"tally-{kind}"), items=(Item("", player, n) for player, n in counts if n))
        for kind, counts in counted.items()
        if any(n for _, n in counts)
    ]


class Confirm(Screen):
    """A question, to which GO is yes."""

    help = say("help-confirm")

    def __init__(self, table: LiveTable, question: Text, detail: Text, yes: Response) -> None:
        super().__init__(table)
        self._question = question
        self._detail = detail
        self._yes = yes

    def view(self) -> View:
        return View(show("hint-confirm"), big=self._question, lines=(self._detail,))

    def press(self, key: Key) -> Response | None:
        return self._yes if key is Key.GO else None


class LossScreen(Confirm):
    """Says what a response would wipe out, and asks before it is carried out."""

    def __init__(self, table: LiveTable, loss: Text, response: Response) -> None:
        super().__init__(table, show("sure"), loss, (Back(), response))

    def shown(self) -> Response:
        return Say(say("sure", what=self._detail))


class OrderScreen(Screen):
    """Everyone at the table, picked one by one. The last is inferred, and GO confirms."""

    help = say("help-order")
    picks_players = True

    def __init__(
        self, table: LiveTable, title: Text, choose: Callable[[tuple[Player, ...]], Response]
    ) -> None:
        super().__init__(table)
        self._title = title
        self._choose = choose
        self._picks: Draft[tuple[int, ...]] = Draft(())

    @property
    def _order(self) -> tuple[int, ...]:
        picks = tuple(who for who in self._picks.now if who in self.seats.ids)
        rest = tuple(who for who in self.seats.ids if who not in picks)
        return picks + rest if len(rest) == 1 else picks

    def view(self) -> View:
        places = {who: show("in-place", n=n) for n, who in enumerate(self._order, 1)}
        players = self.seats.players
        return View(
            show("hint-confirm" if len(places) == len(players) else "hint-order"),
            self._title,
            items=tuple(seat_item(p, places.get(p.id, ""), marked=p.id in places) for p in players),
            lights=lights_of(player for player in players if player.id not in places),
        )

    def press(self, key: Key) -> Response | None:
        order, player = self._order, self.picked(key)
        if key is Key.GO and len(order) == len(self.seats.players):
            return self._choose(self.seats.each(order))
        if player is None or player.id in self._picks.now:
            return None
        self._picks.set((*self._picks.now, player.id))
        return STAY

    def back(self) -> Response | None:
        return stay_if(self._picks.back())


class Number(Screen):
    """A number to type. GO with nothing typed keeps the value as it is."""

    help = say("help-number")

    def __init__(
        self,
        table: LiveTable,
        title: Value,
        current: Value,
        allowed: range,
        choose: Callable[[int], Response],
        detail: Text | None = None,
    ) -> None:
        super().__init__(table)
        self._title = title
        self._current = current
        self._allowed = allowed
        self._choose = choose
        self._detail = detail or show("range", least=allowed[0], most=allowed[-1])
        self._digits = Draft("")

    def view(self) -> View:
        big = f"{self._digits.now}_" if self._digits.now else self._current
        return View(show("hint-number"), self._title, big=big, lines=(self._detail,))

    def press(self, key: Key) -> Response | None:
        digits, allowed = self._digits.now, self._allowed
        if key.digit is not None and len(digits) < len(str(allowed[-1])):
            self._digits.set(digits + key)
            return STAY
        if key is not Key.GO:
            return None
        if digits and int(digits) not in allowed:
            self._digits.clear()
            raise Refusal("out-of-range", least=allowed[0], most=allowed[-1])
        return Back(), self._choose(int(digits)) if digits else STAY

    def back(self) -> Response | None:
        return stay_if(self._digits.back())
