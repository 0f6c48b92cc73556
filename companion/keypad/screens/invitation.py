"""Phones in the box's menu: the QR code, freeing a seat, and switching off."""

from companion.base.keys import Key
from companion.base.words import Player, say, show
from companion.keypad.screen import STAY, Back, Close, Open, Response, Say, Screen, Show
from companion.keypad.screens.lists import Pages, Pick, page
from companion.keypad.view import View
from companion.live.table import LiveTable


def invite_phones(table: LiveTable) -> Response:
    table.phones.switch_on()
    return Open(InvitationScreen(table))


class InvitationScreen(Screen):
    help = say("help-phones")

    def view(self) -> View:
        phones, invitation = self.table.phones, self.table.phones.invitation
        if invitation is None:
            return View(show("hint-phones-closed"), show("menu-phones"), lines=(phones.problem,))
        return View(
            show("hint-phones"),
            invitation.code,
            lines=(
                show("phones-joined", n=len(phones.taken)),
                show("phones-address"),
                show("phones-free"),
                show("phones-off"),
            ),
            code=tuple(tuple(map(int, row)) for row in invitation.modules),
        )

    def shown(self) -> Response:
        return STAY if self.seen else Say(say("phones-on"))

    def press(self, key: Key) -> Response | None:
        table, invitation = self.table, self.table.phones.invitation
        if key is Key.GO:
            return Close()
        if key is Key.ONE and invitation:
            lines = (invitation.address, "/table", show("phones-code", code=invitation.code))
            return Open(Pages(table, [page(show("phones-on-a-tv"), lines=lines)]))
        if key is Key.TWO:
            return Open(Pick(table, show("who-to-free"), self._free, table.phones.taken))
        if key is Key.THREE:
            table.phones.switch_off()
            return Close(), Show(show("phones-are-off")), Say(say("phones-off"))
        return None

    def _free(self, player: Player) -> Response:
        self.table.phones.free(player.id)
        return Back(), Say(say("seat-freed", name=player))
