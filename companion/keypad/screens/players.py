"""The menu of players: coming, going and names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from companion.base.draft import Draft
from companion.base.keys import SEAT_COLOURS, Key
from companion.base.words import Player, Text, say, show
from companion.engine.action import action
from companion.engine.table import Table
from companion.keypad.game_ui import KeypadUI
from companion.keypad.screen import (
    STAY,
    Choice,
    Close,
    NeedsNoGo,
    Open,
    Response,
    Screen,
    Then,
    stay_if,
)
from companion.keypad.screens.lists import Menu, Pick
from companion.keypad.view import View
from companion.live.commands import SwapChairs
from companion.live.table import LiveTable

_MOST_RETURNERS = 8
_SAME_LETTER_FOR = 1.2
_LONGEST = 17
"""What the screen can show. A phone or a record can give a longer name."""


def players_menu(table: LiveTable, games: Sequence[KeypadUI[Any]]) -> Screen:
    breaks = table.settings.break_minutes

    def picks(label: str, choose: Callable[[Player], Response]) -> Choice:
        return Choice(show(label), lambda: Open(Pick(table, show(f"who-{label}"), choose)))

    def at_once(verb: str, player: Player) -> Response:
        return NeedsNoGo(0.75), Close(), action(verb, player)  # as long as the shortest goodbye

    def step_breaks() -> Response:
        breaks.step()
        return STAY

    def choices() -> list[Choice]:
        every = show("breaks-every", n=breaks.value) if breaks.value else show("breaks-off")
        return [
            picks("leave", partial(at_once, "leave")),
            Choice(show("join"), partial(_join, table)),
            picks("rename", partial(_rename, table)),
            picks("dealer", partial(at_once, "dealer")),
            *(choice for game in games for choice in game.player_choices()),
            Choice(every, step_breaks),
            picks("swap", partial(_swap, table)),
            *(choice for game in games for choice in game.moving_choices()),
        ]

    return Menu(table, "", choices, per_page=9)


def _swap(table: LiveTable, one: Player) -> Response:
    def swap(other: Player) -> Response:
        return SwapChairs(one.id, other.id), Close()

    others = (who for who in table.night.table.ids if who != one.id)
    return Open(Pick(table, show("swap-with", name=one), swap, others))


def _rename(table: LiveTable, player: Player) -> Response:
    def rename(name: str) -> Response:
        return action("rename", table.night.table.player(player.id), name), Close()

    return _ask_for_a_name(table, show("name-for", name=player), rename)


def _join(table: LiveTable) -> Response:
    seats = table.editor.expected_seats
    colour = _free_colour(seats)
    table.check_room()  # so that a refusal comes before a name has been typed
    first = (colour, *(player.name for player in _gone(seats)))
    return _ask_for_a_name(
        table, show("who-joins"), lambda name: (action("join", name), Close()), first
    )


def _free_colour(seats: Table) -> str:
    colour = SEAT_COLOURS[(seats.next_seat or 1) - 1]
    names = (colour if n == 1 else f"{colour} {n}" for n in count(1))
    return next(name for name in names if seats.called(name) not in seats.players)


def _gone(seats: Table) -> list[Player]:
    """The latest arrivals among those who have left."""
    everyone = next(who for who in count() if not seats.knows(who))
    gone = [who for who in range(everyone) if who not in seats.ids]
    return list(seats.each(gone[-_MOST_RETURNERS:]))


def _ask_for_a_name(
    table: LiveTable, title: Text, choose: Callable[[str], Response], first: tuple[str, ...] = ()
) -> Response:
    """`first` are offered ahead of the saved names. Names in use at the table are left out.

    `choose` closes the menu last, so that a name which is refused stays to be mended.
    """
    seats = table.editor.expected_seats

    def typed(name: str) -> Response:
        def remember() -> Response:
            table.settings.remember_name(name)
            return STAY

        return choose(name), Then(remember)

    names = [
        name
        for name in dict.fromkeys((*first, *table.settings.names()))
        if seats.called(name) not in seats.players
    ]
    choices = [Choice(show("type-a-name"), lambda: Open(LettersScreen(table, title, typed)))]
    choices += [Choice(Player(-1, name, seat=0), partial(choose, name)) for name in names]
    return Open(Menu(table, title, lambda: choices))


@dataclass(frozen=True, slots=True)
class _Typed:
    text: str = ""
    key: Key | None = None
    at: float = 0.0

    @property
    def name(self) -> str:
        return " ".join(word.capitalize() for word in self.text.split(" "))


class LettersScreen(Screen):
    """A name, typed by tapping each key until its letter shows."""

    help = say("help-letters")
    holds_typing = True

    def __init__(self, table: LiveTable, title: Text, choose: Callable[[str], Response]) -> None:
        super().__init__(table)
        self._title = title
        self._choose = choose
        self._letters = table.announcer.wording.language.keypad_letters
        self._typed = Draft(_Typed())

    def view(self) -> View:
        legend = (show("letters-1"), show("letters-2"))
        big = f"{self._typed.now.name}_"
        return View(show("hint-letters"), self._title, big=big, lines=legend)

    def press(self, key: Key) -> Response | None:
        typed, now = self._typed.now, self.table.loop.now()
        if key is Key.GO and typed.text.strip():
            return self._choose(typed.name.strip())
        if key is Key.WILD:
            self._typed.set(_Typed(typed.text))
        elif key.digit is None:
            return None
        elif key is typed.key and now - typed.at < _SAME_LETTER_FOR:
            letters = self._letters[key.digit]
            following = letters[(letters.index(typed.text[-1]) + 1) % len(letters)]
            self._typed.set(_Typed(typed.text[:-1] + following, key, now))
        elif len(typed.text) < _LONGEST:
            self._typed.set(_Typed(typed.text + self._letters[key.digit][0], key, now))
        else:
            return None
        return STAY

    def back(self) -> Response | None:
        return stay_if(self._typed.back())
