"""Phones in the box's menu: the QR code, freeing a seat, and switching off."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Player, say, show
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Pages, Pick, page
from companion.keypad.view import View

if TYPE_CHECKING:
    from companion.phones.hub import Hub


class Invite(Screen):
    help = say("help-phones")

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub.panel)
        self._hub = hub

    def view(self) -> View:
        invitation = self._hub.invitation
        if invitation is None:
            return View(show("hint-phones-closed"), show("menu-phones"), lines=(self._hub.problem,))
        return View(
            show("hint-phones"),
            invitation.code,
            lines=(
                show("phones-joined", n=len(self._hub.seating.taken)),
                show("phones-address"),
                show("phones-free"),
                show("phones-off"),
            ),
            code=tuple(tuple(map(int, row)) for row in invitation.modules),
        )

    def shown(self) -> None:
        if not self.seen:
            self.panel.say(say("phones-on"))

    def press(self, key: Key) -> bool:
        panel, hub = self.panel, self._hub
        if key is Key.GO:
            panel.finish()
        elif key is Key.ONE and hub.invitation:
            lines = (
                hub.invitation.address,
                "/table",
                show("phones-code", code=hub.invitation.code),
            )
            panel.open(Pages(panel, [page(show("phones-on-a-tv"), lines=lines)]))
        elif key is Key.TWO:
            panel.open(Pick(panel, show("who-to-free"), self._free, hub.seating.taken))
        elif key is Key.THREE:
            hub.switch_off()
            panel.finish()
            panel.face.note(show("phones-are-off"))
            panel.say(say("phones-off"))
        else:
            return False
        return True

    def _free(self, player: Player) -> None:
        self._hub.seating.free(player.id)
        self.panel.overlays.pop()
        self.panel.say(say("seat-freed", name=player))
