"""Who is at the table, and who has been."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, TypeVar

from companion.core.action import Refusal
from companion.core.keys import SEAT_COLOURS, SEATS
from companion.core.text import fold, visible
from companion.core.words import Player

MOST_PEOPLE = 500
"""In one night. Every state of the night is kept for undo, and holds a list of them."""

_DEFAULT_NAME = re.compile(rf"({'|'.join(SEAT_COLOURS)})( [0-9]+)?")
_T = TypeVar("_T")


class _Known(NamedTuple):
    """Somebody who has sat down tonight, with the forms in which their name is compared."""

    player: Player
    folded: str
    looks: str


@dataclass(frozen=True)
class Seats:
    """`players` are seated now, clockwise. Whoever leaves is remembered, in case they come back."""

    players: tuple[Player, ...] = ()
    chosen_dealer: int | None = None
    """The deal stays with one person when a newcomer sits down. None once the table has emptied."""
    _known: tuple[_Known, ...] = ()
    """By id."""

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players)

    @property
    def by_chair(self) -> tuple[Player, ...]:
        """In the order of their buttons."""
        return tuple(sorted(self.players, key=lambda player: player.seat))

    @property
    def dealer(self) -> int:
        return self.players[-1].id if self.chosen_dealer is None else self.chosen_dealer

    @property
    def next_seat(self) -> int | None:
        """The button for a newcomer: the one after the last in use, or else the first free one."""
        taken = {player.seat for player in self.players}
        after = max(taken, default=0) + 1
        return after if after in SEATS else min(set(SEATS) - taken, default=None)

    @property
    def everyone(self) -> tuple[Player, ...]:
        """Those who are seated, and then those who have left."""
        gone = (known.player for known in self._known if known.player not in self.players)
        return (*self.players, *gone)

    def knows(self, who: int) -> bool:
        return who in range(len(self._known))

    def player(self, who: int) -> Player:
        return self._known[who].player

    def each(self, ids: Iterable[int]) -> tuple[Player, ...]:
        return tuple(map(self.player, ids))

    def at(self, seat: int | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def called(self, name: str) -> Player | None:
        """Whoever has this name tonight, seated or not."""
        folded = fold(name)
        return next((known.player for known in self._known if known.folded == folded), None)

    def seated(self, name: str) -> Player:
        player = self.called(name)
        if player is None:
            raise Refusal("no-such-player", name=name)
        if player not in self.players:
            raise Refusal("has-left", name=player)
        return player

    def check_name(self, name: str, owner: Player | None = None) -> None:
        """Refuse a new name that cannot be seen, looks like another's, or is one too many."""
        if self.called(name):
            return
        if not (looks := fold(visible(name))):
            raise Refusal("name-empty")
        for known in self._known:
            if known.looks == looks and known.player != owner:
                raise Refusal("name-taken", name=known.player)
        if owner is None and len(self._known) >= MOST_PEOPLE:
            raise Refusal("too-many-people", most=MOST_PEOPLE)

    def everyone_once(self, names: Sequence[str]) -> tuple[int, ...]:
        """The ids of these players, who must be all those at the table."""
        named = [self.seated(name) for name in names]
        if twice := next((player for player in named if named.count(player) > 1), None):
            raise Refusal("named-twice", name=twice)
        if missing := tuple(player for player in self.players if player not in named):
            raise Refusal("not-named", names=missing)
        return tuple(player.id for player in named)

    def reseated(self, order: Sequence[int]) -> Seats:
        """The same chairs are in use, and these players take them clockwise."""
        chairs = sorted(player.seat for player in self.players)
        return replace(self, players=self.each(order)).with_buttons(chairs)

    def with_buttons(self, buttons: Sequence[int]) -> Seats:
        """The players take these buttons, in seat order."""
        if len(buttons) != len(self.players) or len(set(buttons)) != len(buttons):
            raise Refusal("a-button-each", n=len(self.players))
        moved = tuple(replace(p, seat=n) for p, n in zip(self.players, buttons, strict=True))
        seats = self
        for player in moved:
            seats = seats._remember(player, moved)
        return seats

    def with_newcomer(self, name: str, *, named: bool = True) -> Seats:
        """They come last in the order. Someone who returns gets their old button, if it is free."""
        known = self.called(name)
        if known in self.players:
            raise Refusal("name-taken", name=known)
        seat = known.seat if known and not self.at(known.seat) else self.next_seat
        if seat is None:
            raise Refusal("table-full")
        player = replace(known or Player(len(self._known), name, seat, named), seat=seat)
        return self._remember(player, (*self.players, player))

    def without(self, who: int) -> Seats:
        players = tuple(player for player in self.players if player.id != who)
        if self.chosen_dealer != who:
            return replace(self, players=players)
        return replace(self, players=players, chosen_dealer=players[-1].id if players else None)

    def renamed(self, player: Player, name: str) -> Seats:
        holder = self.called(name)
        if holder and holder != player:
            raise Refusal("name-taken", name=holder)
        renamed = replace(player, name=name, named=True)
        return self._remember(renamed, tuple(renamed if p == player else p for p in self.players))

    def _remember(self, player: Player, players: tuple[Player, ...]) -> Seats:
        known = _Known(player, fold(player.name), fold(visible(player.name)))
        everyone = (*self._known[: player.id], known, *self._known[player.id + 1 :])
        return replace(self, players=players, _known=everyone)


def default_names(buttons: Iterable[int], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """What the players at these buttons go by: "Red", or "Red 2" if that name is taken."""
    used = set(map(fold, taken))

    def free(colour: str) -> str:
        names = (colour if n == 1 else f"{colour} {n}" for n in count(1))
        return next(name for name in names if fold(name) not in used)

    return tuple(free(SEAT_COLOURS[button - 1]) for button in buttons)


def colour_button(name: str) -> int | None:
    """The button whose default name this could be."""
    found = _DEFAULT_NAME.fullmatch(name)
    return SEAT_COLOURS.index(found[1]) + 1 if found else None


def after(order: Sequence[_T], who: _T) -> tuple[_T, ...]:
    """Everyone in turn, starting on the left of `who` and ending with them."""
    place = order.index(who) + 1
    return (*order[place:], *order[:place])


def deal(cards: int, order: Sequence[int]) -> dict[int, int]:
    """How many cards each player gets, dealt one at a time in this order."""
    each, extra = divmod(cards, len(order))
    return {who: each + (place < extra) for place, who in enumerate(order)}
