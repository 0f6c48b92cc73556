"""A phone's own seat: taking it, naming it and giving it up."""

from dataclasses import dataclass
from itertools import count

from companion.base.keys import SEAT_COLOURS
from companion.base.words import Player
from companion.engine.action import action
from companion.engine.grammar import LONGEST_NAME
from companion.live.commands import LiveCommand, Source
from companion.live.table import LiveTable
from companion.phones.game_ui import player_buttons
from companion.phones.phone import Phone
from companion.phones.views import Button, Field, Group, PhoneView, Stage, page


class SeatCommand(LiveCommand):
    """A command about the phone itself, which `change_seat` carries out."""


@dataclass(frozen=True, slots=True)
class Sit(SeatCommand):
    player: Player


@dataclass(frozen=True, slots=True)
class Join(SeatCommand):
    name: str


@dataclass(frozen=True, slots=True)
class GoBy(SeatCommand):
    """Take this name, which may be the one that the seat has."""

    me: Player
    name: str


@dataclass(frozen=True, slots=True)
class Stand(SeatCommand):
    me: Player


def change_seat(table: LiveTable, phone: Phone, command: SeatCommand) -> None:
    match command:
        case Sit(player):
            table.phones.sit(phone.name, player)
            phone.naming = player.name.split()[0] == SEAT_COLOURS[player.seat - 1]
            phone.renew()
        case Join(name):
            before = table.night.table.ids
            table.submit(action("join", name), Source.PHONE)
            for player in table.night.table.players:
                if player.id not in before:
                    change_seat(table, phone, Sit(player))
        case GoBy(me, name):
            if name.strip() != me.name:
                table.submit(action("rename", me, name), Source.PHONE)
                table.settings.remember_name(table.night.table.player(me.id).name)
            phone.naming = False
        case Stand(me):
            table.phones.free(me.id)


def seat_picker(table: LiveTable) -> PhoneView:
    """For a phone that has no seat."""
    seats, taken = table.night.table, table.phones.taken
    free = player_buttons({p: Sit(p) for p in seats.players if p.id not in taken})
    groups = [Group("seats", (), free)] if free else []
    stranger = next(name for name in map(str, count()) if not seats.called(name))
    advice = page("seat-advice")
    if reason := table.objection(action("join", stranger)):
        advice = page("not-joining", reason=reason, advice=advice)
    else:
        field = Field("name", page("your-name"), Join, page("join"), LONGEST_NAME)
        groups.append(Group("newcomer", (), (field,), page("newcomer"), place="tray"))
    return PhoneView(Stage(page("pick-a-seat" if free else "no-free-seat"), advice), tuple(groups))


def name_question(me: Player) -> PhoneView:
    controls = (_name_field(me), Button("keep", page("keep-name", name=me), GoBy(me, me.name)))
    return PhoneView(Stage(page("ask-name")), (Group("name", (), controls, columns=1),))


def seat_controls(me: Player) -> Group:
    controls = (
        _name_field(me),
        Button("stand", page("stand"), Stand(me)),
        Button("leave", page("leave"), action("leave", me), confirm=page("tap-again")),
    )
    return Group("seat", (), controls, place="more")


def _name_field(me: Player) -> Field:
    return Field("name", page("your-name"), lambda name: GoBy(me, name), page("save"), LONGEST_NAME)
