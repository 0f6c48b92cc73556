"""A phone's own seat: taking it, naming it and giving it up."""

from functools import partial
from itertools import count

from companion.base.keys import SEAT_COLOURS
from companion.base.words import Player
from companion.engine.action import action
from companion.engine.grammar import LONGEST_NAME
from companion.keypad.panel import Panel
from companion.phones.phone import Phone
from companion.phones.presenter import objection, pick, record
from companion.phones.seating import Seating
from companion.phones.views import Button, Field, Group, Hand, Stage, page


class Arrival:
    def __init__(self, panel: Panel, seating: Seating) -> None:
        self._panel = panel
        self._seating = seating

    def seats(self, phone: Phone) -> Hand:
        """For a phone that has none."""
        table, taken = self._panel.night.table, self._seating.taken
        free = [player for player in table.players if player.id not in taken]
        groups = [Group("seats", (), pick(free, partial(self._sit, phone)))] if free else []
        stranger = next(name for name in map(str, count()) if not table.called(name))
        advice = page("seat-advice")
        if reason := objection(self._panel, action("join", stranger)):
            advice = page("not-joining", reason=reason, advice=advice)
        else:
            join = partial(self._join, phone)
            field = Field("name", page("your-name"), join, page("join"), LONGEST_NAME)
            groups.append(Group("newcomer", (), (field,), page("newcomer"), place="tray"))
        headline = page("pick-a-seat" if free else "no-free-seat")
        return Hand(Stage(headline, advice), tuple(groups))

    def naming(self, phone: Phone, me: Player) -> Hand:
        def keep() -> None:
            phone.naming = False

        controls = (self._name_field(phone, me), Button("keep", page("keep-name", name=me), keep))
        return Hand(Stage(page("ask-name")), (Group("name", (), controls, columns=1),))

    def extras(self, phone: Phone, me: Player) -> Group:
        leave = partial(record, self._panel, action("leave", me))
        controls = (
            self._name_field(phone, me),
            Button("stand", page("stand"), partial(self._seating.free, me.id)),
            Button("leave", page("leave"), leave, confirm=page("tap-again")),
        )
        return Group("seat", (), controls, place="more")

    def _name_field(self, phone: Phone, me: Player) -> Field:
        def rename(name: str) -> None:
            if name.strip() != me.name:
                record(self._panel, action("rename", me, name))
                self._panel.taste.remember_name(self._panel.night.table.player(me.id).name)
            phone.naming = False

        return Field("name", page("your-name"), rename, page("save"), LONGEST_NAME)

    def _sit(self, phone: Phone, player: Player) -> None:
        self._seating.sit(phone.name, player)
        phone.naming = player.name.split()[0] == SEAT_COLOURS[player.seat - 1]
        phone.renew()

    def _join(self, phone: Phone, name: str) -> None:
        before = self._panel.night.table.ids
        record(self._panel, action("join", name))
        for player in self._panel.night.table.players:
            if player.id not in before:
                self._sit(phone, player)
