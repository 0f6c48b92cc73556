"""Who is at the table, and who has been."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rpds import HashTrieMap

from companion.base.keys import SEATS
from companion.base.text import fold, visible
from companion.base.words import Player
from companion.engine.action import Refusal

_T = TypeVar("_T")


@dataclass(frozen=True)
class Table:
    """`players` are seated now, clockwise. Whoever leaves is remembered, in case they come back."""

    players: tuple[Player, ...] = ()
    chosen_dealer: int | None = None
    """The deal stays with one person when a newcomer sits down. None once the table has emptied."""
    # Persistent maps, because every state of the night is kept for undo.
    _by_id: HashTrieMap[int, Player] = field(default_factory=HashTrieMap)
    _by_name: HashTrieMap[str, int] = field(default_factory=HashTrieMap)
    _by_visible_name: HashTrieMap[str, int] = field(default_factory=HashTrieMap)

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple([player.id for player in self.players])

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
        gone = sorted(set(self._by_id) - set(self.ids))
        return (*self.players, *self.each(gone))

    def knows(self, who: int) -> bool:
        return who in self._by_id

    def player(self, who: int) -> Player:
        return self._by_id[who]

    def each(self, ids: Iterable[int]) -> tuple[Player, ...]:
        return tuple(map(self._by_id.__getitem__, ids))

    def at(self, seat: int | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def called(self, name: str) -> Player | None:
        """Whoever has this name tonight, seated or not."""
        who = self._by_name.get(fold(name))
        return None if who is None else self._by_id[who]

    def seated(self, name: str) -> Player:
        player = self.called(name)
        if player is None:
            raise Refusal("no-such-player", name=name)
        if player not in self.players:
            raise Refusal("has-left", name=player)
        return player

    def check_visible(self, name: str, owner: Player | None = None) -> None:
        """Refuse a new name that cannot be seen, or cannot be told from another's by looking."""
        if self.called(name):
            return
        if not visible(name):
            raise Refusal("name-empty")
        who = self._by_visible_name.get(fold(visible(name)))
        if who is not None and self._by_id[who] != owner:
            raise Refusal("name-taken", name=self._by_id[who])

    def everyone_once(self, names: Sequence[str]) -> tuple[int, ...]:
        """The ids of these players, who must be all those at the table."""
        named = [self.seated(name) for name in names]
        if twice := next((player for player in named if named.count(player) > 1), None):
            raise Refusal("named-twice", name=twice)
        if missing := tuple(player for player in self.players if player not in named):
            raise Refusal("not-named", names=missing)
        return tuple(player.id for player in named)

    def reseated(self, order: Sequence[int]) -> Table:
        """The same chairs are in use, and these players take them clockwise."""
        chairs = sorted(player.seat for player in self.players)
        moved = tuple(replace(p, seat=n) for p, n in zip(self.each(order), chairs, strict=True))
        table = self
        for player in moved:
            table = table._remember(player, moved)
        return table

    def with_newcomer(self, name: str) -> Table:
        """They come last in the order. Someone who returns gets their old button, if it is free."""
        known = self.called(name)
        if known in self.players:
            raise Refusal("name-taken", name=known)
        seat = known.seat if known and not self.at(known.seat) else self.next_seat
        if seat is None:
            raise Refusal("table-full")
        player = replace(known, seat=seat) if known else Player(len(self._by_id), name, seat)
        return self._remember(player, (*self.players, player))

    def without(self, who: int) -> Table:
        players = tuple(player for player in self.players if player.id != who)
        if self.chosen_dealer != who:
            return replace(self, players=players)
        return replace(self, players=players, chosen_dealer=players[-1].id if players else None)

    def renamed(self, player: Player, name: str) -> Table:
        holder = self.called(name)
        if holder and holder != player:
            raise Refusal("name-taken", name=holder)
        renamed = replace(player, name=name)
        freed = replace(
            self,
            _by_name=self._by_name.remove(fold(player.name)),
            _by_visible_name=self._by_visible_name.discard(fold(visible(player.name))),
        )
        return freed._remember(renamed, tuple(renamed if p == player else p for p in self.players))

    def _remember(self, player: Player, players: tuple[Player, ...]) -> Table:
        return replace(
            self,
            players=players,
            _by_id=self._by_id.insert(player.id, player),
            _by_name=self._by_name.insert(fold(player.name), player.id),
            _by_visible_name=self._by_visible_name.insert(fold(visible(player.name)), player.id),
        )


def after(order: Sequence[_T], who: _T) -> tuple[_T, ...]:
    """Everyone in turn, starting on the left of `who` and ending with them."""
    place = order.index(who) + 1
    return (*order[place:], *order[:place])


def deal(cards: int, order: Sequence[int]) -> dict[int, int]:
    """How many cards each player gets, dealt one at a time in this order."""
    each, extra = divmod(cards, len(order))
    return {who: each + (place < extra) for place, who in enumerate(order)}
