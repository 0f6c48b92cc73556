"""Phones in the box's menu: the QR codes, freeing a seat, naming the host, and switching off."""

from dataclasses import replace

from companion.base.keys import Key
from companion.base.words import Player, Text, Value, say, show
from companion.keypad.screen import STAY, Back, Close, Open, Response, Say, Screen, Show
from companion.keypad.screens.lists import Pages, Pick, page
from companion.keypad.view import View
from companion.live.phone_access import WifiInvitation
from companion.live.table import LiveTable


def invite_phones(table: LiveTable) -> Response:
    table.phones.switch_on()
    return Open(InvitationScreen(table))


class InvitationScreen(Screen):
    """The page's QR code. On the box's own hotspot the Wi-Fi's comes first, and 4 swaps them."""

    help = say("help-phones")

    def __init__(self, table: LiveTable) -> None:
        super().__init__(table)
        self._wifi_first = True

    @property
    def _wifi_shown(self) -> WifiInvitation | None:
        invitation = self.table.phones.invitation
        return invitation.wifi if invitation and self._wifi_first else None

    def view(self) -> View:
        phones, invitation = self.table.phones, self.table.phones.invitation
        if invitation is None:
            return View(show("hint-phones-closed"), show("menu-phones"), lines=(phones.problem,))
        joined = show("phones-joined", n=len(phones.taken))
        keys = (show("phones-address"), show("phones-free"), show("phones-off"))
        if wifi := self._wifi_shown:
            lines = (wifi.name, show("wifi-password"), wifi.password, show("wifi-next"))
            return _beside_code(wifi.modules, show("wifi-join"), *lines)
        if invitation.wifi:
            view = _beside_code(invitation.modules, joined, *keys, show("phones-wifi"))
        else:
            view = _beside_code(invitation.modules, invitation.code, joined, *keys)
        # Every other row is taken.
        return replace(view, hint=show("phones-host")) if phones.taken else view

    def advice(self) -> Text:
        return say("help-wifi") if self._wifi_shown else self.help

    def shown(self) -> Response:
        return STAY if self.seen else Say(say("phones-on"))

    def press(self, key: Key) -> Response | None:
        table, invitation = self.table, self.table.phones.invitation
        if key is Key.GO:
            return Close()
        if key is Key.ONE and invitation:
            code = show("phones-code", code=invitation.code)
            lines = (invitation.address, code, show("phones-tv-path", path="/table"))
            return Open(Pages(table, [page(show("phones-on-a-tv"), lines=lines)]))
        if key is Key.TWO:
            return Open(Pick(table, show("who-to-free"), self._free, table.phones.taken))
        if key is Key.THREE:
            table.phones.switch_off()
            return Close(), Show(show("phones-are-off")), Say(say("phones-off"))
        if key is Key.FOUR and invitation and invitation.wifi:
            self._wifi_first = not self._wifi_first
            return STAY
        return Open(HostScreen(table)) if key is Key.FIVE else None

    def _free(self, player: Player) -> Response:
        self.table.phones.free(player.id)
        return Back(), Say(say("seat-freed", name=player))


class HostScreen(Pick):
    """Whose phone is the host's. The one that is now has its row marked."""

    def __init__(self, table: LiveTable) -> None:
        super().__init__(table, show("who-hosts"), self._make_host, table.phones.taken)

    def view(self) -> View:
        view, phones = super().view(), self.table.phones
        host = phones.player(phones.host, self.seats) if phones.host else None
        items = tuple(replace(item, marked=item.label == host) for item in view.items)
        return replace(view, hint=show("hint-host"), items=items)

    def press(self, key: Key) -> Response | None:
        return self._make_host(None) if key is Key.WILD else super().press(key)

    def _make_host(self, player: Player | None) -> Response:
        self.table.phones.make_host(player)
        return Back(), Say(say("host-is", name=player) if player else say("no-host"))


def _beside_code(modules: tuple[str, ...], title: Value, *lines: Value) -> View:
    code = tuple(tuple(map(int, row)) for row in modules)
    return View(show("hint-phones"), title, lines=lines, code=code)
