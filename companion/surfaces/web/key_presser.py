"""Key presses on the simulated wires, made from clicks, which take no time."""

from collections import deque
from dataclasses import dataclass

from companion.core.keys import Key
from companion.core.loop import Loop
from companion.devices.simulated import Wires

# Both are well over the 11 ms in which a contact that moves again has only bounced.
DOWN_SECONDS = 0.03
UP_SECONDS = 0.02
MOST_WAITING = 64


@dataclass(slots=True)
class _Press:
    owner: object
    key: Key
    held: bool = True


class KeyPresser:
    """One queue of presses for all the pages, played in order. Any thread may call it.

    A new press releases the last key, so quick typing never makes a ghost in the matrix.
    """

    def __init__(self, wires: Wires, loop: Loop) -> None:
        self._wires = wires
        # A worker, so that a busy main loop cannot stretch a click into a hold.
        self._worker = loop.worker("key-presser")
        self._waiting: deque[_Press] = deque()
        self._down: _Press | None = None
        self._moving = False

    def press(self, owner: object, key: Key) -> None:
        self._worker.post(lambda: self._add(_Press(owner, key)))

    def release(self, owner: object, key: Key | None = None) -> None:
        """Let go of this owner's key, or of any. A press that is still waiting becomes a tap."""
        self._worker.post(lambda: self._let_go(owner, key))

    def close(self) -> None:
        """Called on the main loop, once nothing more will be pressed."""
        self._worker.finish(self._withdraw)

    def _add(self, press: _Press) -> None:
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(press)
            self._move()

    def _let_go(self, owner: object, key: Key | None) -> None:
        for press in (self._down, *self._waiting):
            if press and press.owner is owner and key in (press.key, None):
                press.held = False
        self._move()

    def _move(self) -> None:
        if self._moving:
            return
        if self._down is None and self._waiting:
            self._down = self._waiting.popleft()
            self._wires.press(self._down.key)
            self._rest(DOWN_SECONDS)
        elif self._down and (self._waiting or not self._down.held):
            self._lift()
            self._rest(UP_SECONDS)

    def _rest(self, seconds: float) -> None:
        def go_on() -> None:
            self._moving = False
            self._move()

        self._moving = True
        self._worker.call_later(seconds, go_on)

    def _lift(self) -> None:
        press, self._down = self._down, None
        if press:
            self._wires.release(press.key)

    def _withdraw(self) -> None:
        self._waiting.clear()
        self._lift()
