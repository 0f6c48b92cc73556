"""A phone's own seat: taking it, naming it and giving it up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.base.keys import SEAT_COLOURS
from companion.base.text import tidy
from companion.base.words import Player, Text, show, term
from companion.engine.action import Refusal, action
from companion.engine.grammar import LONGEST_NAME
from companion.live.commands import LiveCommand, Retract, Source, SwapChairs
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


@dataclass(frozen=True, slots=True)
class Answer(LiveCommand):
    """To the question of whether a loss is meant."""

    yes: bool


def change_seat(table: LiveTable, phone: Phone, command: SeatCommand) -> None:
    match command:
        case Sit(player):
            table.phones.sit(phone.name, player, unnamed=has_no_name(player))
            phone.renew()
        case Join(name):
            table.submit(action("join", name), Source.PHONE)
            phone.joining = name
            seat_if_joined(table, phone)
        case GoBy(me, name):
            if name.strip() != me.name:
                table.submit(action("rename", me, name), Source.PHONE)
                table.settings.remember_name(table.night.table.player(me.id).name)
            table.phones.named(phone.name)
        case Stand(me):
            table.phones.free(me.id)


def has_no_name(player: Player) -> bool:
    """Whether they still go by a seat's colour."""
    return player.name.split()[0] in SEAT_COLOURS


def seat_if_joined(table: LiveTable, phone: Phone) -> None:
    """Give a newcomer's phone their seat, once they have one."""
    if phone.joining is None:
        return
    seats, name = table.night.table, tidy(phone.joining)
    player, expected = seats.called(name), table.editor.expected_seats
    if player in seats.players and player and player.id not in table.phones.taken:
        change_seat(table, phone, Sit(player))
    if player in seats.players or expected.called(name) not in expected.players:
        phone.joining = None


def seat_picker(table: LiveTable, phone: Phone) -> PhoneView:
    """For a phone that has no seat."""
    if phone.joining:
        return PhoneView(Stage(page("next-deal"), page("next-deal-detail")))
    seats, taken = table.night.table, table.phones.taken
    free = player_buttons({p: Sit(p) for p in seats.players if p.id not in taken})
    groups = [Group("seats", (), free)] if free else []
    stage = Stage(page("no-free-seat"), page("seat-advice"))
    try:
        table.check_room()
    except Refusal as refusal:
        stage = replace(
            stage, detail=page("not-joining", reason=refusal.reason, advice=stage.detail)
        )
    else:
        field = Field("name", page("your-name"), Join, page("join"), LONGEST_NAME)
        groups.append(Group("newcomer", (), (field,), page("newcomer"), place="tray"))
    if free:
        advice = page("seat-advice") if taken else ""
        stage = Stage(page("pick-a-seat"), page("seat-pick"), footnote=advice)
    return PhoneView(stage, tuple(groups))


def loss_question(loss: Text) -> PhoneView:
    answers = (Button("no", page("no"), Answer(False)), Button("yes", page("yes"), Answer(True)))
    return PhoneView(Stage(show("sure"), loss, mood="alarm"), (Group("sure", (), answers),))


def retraction(table: LiveTable, me: Player) -> Iterator[Group]:
    if entry := table.retractable(me.id):
        label = page("retract", what=term(f"line-{entry.action.verb}"))
        yield Group("retract", (entry.line,), (Button("retract", label, Retract(me.id)),))


def chair_swaps(table: LiveTable, me: Player) -> Group:
    others = (player for player in table.night.table.players if player.id != me.id)
    buttons = player_buttons({other: SwapChairs(me.id, other.id) for other in others})
    return Group("swap", (), buttons, page("swap-with"), place="more")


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
