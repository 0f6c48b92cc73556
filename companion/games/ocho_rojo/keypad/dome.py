"""O13 and O14: calling a penalty."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from companion.base.keys import Key
from companion.base.words import Text, say, show, term
from companion.engine.action import Refusal, action
from companion.games.ocho_rojo.rules.penalties import DISORDERLY, KINDS, LAZY
from companion.keypad.screens.call import Call

if TYPE_CHECKING:
    from companion.games.ocho_rojo.keypad.host import OchoRojoHost

_TCB = "tcb"


class Penalty(Call):
    def __init__(self, host: OchoRojoHost) -> None:
        super().__init__(host.panel, LAZY)
        self._host = host
        self._armed = False

    def title(self) -> Text:
        return term(self.charge.now.kind)

    def hint(self) -> Text:
        if not self.accused:
            return show("hint-call-who")
        return show("hint-eject" if self.charge.now.kind == DISORDERLY else "hint-penalty")

    def press(self, key: Key) -> bool:
        self._armed = False
        return super().press(key)

    def other_key(self, key: Key) -> bool:
        charge = self.charge.now
        if key is Key.WILD:
            following = KINDS.index(charge.kind) + 1 if charge.kind in KINDS else 0
            self._change(KINDS[following % len(KINDS)])
        elif key is Key.TOKEN and self.accused:
            self.panel.expect_a_stray_go()
            self._excuse()
        elif key is Key.TOKEN:
            self._change(_TCB)
        return key in (Key.WILD, Key.TOKEN)

    def make(self) -> None:
        kind = self.charge.now.kind
        if kind == _TCB:
            self._excuse()
        elif kind == DISORDERLY:
            self._armed = True
            self.panel.face.note()
        elif kind == LAZY and self._host.round.turn.open:
            self.panel.finish()
            raise Refusal("too-late")
        else:
            self.panel.finish(action("penalty", kind, *self.accused))

    def held(self, key: Key) -> None:
        if key is Key.GO and self._armed and self.accused:
            self.panel.finish(action("penalty", DISORDERLY, *self.accused))

    def _change(self, kind: str) -> None:
        self.charge.set(replace(self.charge.now, kind=kind))
        self.panel.say(say("read", words=term(kind)))
        if kind == DISORDERLY:
            self.panel.say(say("hold-go"))

    def _excuse(self) -> None:
        self.panel.finish(*(action("tcb", player) for player in self.accused))
