"""A page of the host's phone, and the commands that its controls carry."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from companion.base.words import Player, show
from companion.engine.table import Table
from companion.live.commands import Command, LiveCommand
from companion.phones.views import Button, Group, Words, page

Picks = tuple[int, ...]
"""The players who have been tapped on a page so far, by id."""


@dataclass(frozen=True, slots=True)
class HostPage:
    """One entry of the host's menu."""

    name: str
    title: Words
    groups: Callable[[Picks], Iterable[Group]]


class HostCommand(LiveCommand):
    """A command that only the host's pages offer, and that `HostPages.obey` carries out."""


@dataclass(frozen=True, slots=True)
class TurnTo(HostCommand):
    """Open the page of this name, or the menu."""

    name: str = ""


@dataclass(frozen=True, slots=True)
class Pick(HostCommand):
    picks: Picks


@dataclass(frozen=True, slots=True)
class Finish(HostCommand):
    """Submit these in turn, and go back to the menu."""

    commands: tuple[Command, ...]


def order_groups(
    seats: Table, picks: Picks, title: Words, command: Callable[[tuple[Player, ...]], Command]
) -> Iterator[Group]:
    """Everyone at the table, tapped one by one. The last is inferred, and a second tap unpicks."""
    rest = tuple(who for who in seats.ids if who not in picks)
    order = picks + rest if len(rest) == 1 else picks

    def button(player: Player) -> Button:
        who = player.id
        after = tuple(other for other in picks if other != who) if who in picks else (*picks, who)
        note = show("in-place", n=order.index(who) + 1) if who in order else ""
        label = page("name", name=player)
        return Button(str(who), label, Pick(after), player=player, note=note, chosen=who in order)

    yield Group("order", (), tuple(map(button, seats.players)), title)
    if len(order) == len(seats.players):
        done = Finish((command(seats.each(order)),))
        yield Group("ordered", order, (Button("save", page("save"), done, strong=True, last=True),))
