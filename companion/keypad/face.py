"""The display and the lights: passing notices, and dimming when the table has gone quiet."""

from dataclasses import replace
from typing import Protocol

from PIL.Image import Image

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import Brightness
from companion.base.words import Text
from companion.keypad.drawing.paint import Frame, paint
from companion.keypad.view import View
from companion.phrases import Wording

DIM_AFTER = 2 * 60.0
BLANK_AFTER = 15 * 60.0
_NOTE_SECONDS = 2.0


class Outputs(Protocol):
    def show(self, image: Image, words: str) -> None: ...

    def set_brightness(self, brightness: Brightness) -> None: ...

    def set_lights(self, seats: frozenset[int]) -> None: ...

    def buzz(self, seconds: float) -> None: ...


class Face:
    """A notice or a note lies over the screen until its time is up or a key is pressed.

    It takes no keys itself, so a quick player is never held up by one.
    """

    def __init__(self, outputs: Outputs, wording: Wording, loop: Loop, redraw: Job) -> None:
        self.outputs = outputs
        self.frame: Frame | None = None
        self.brightness = Brightness.FULL
        self._wording = wording
        self._loop = loop
        self._redraw = redraw
        self._notice: tuple[Text, tuple[Text, ...]] | None = None
        self._note: Text | None = None
        self._stressed = False
        self._passing: Timer | None = None
        self._drawn: object = None
        self._awake_since = loop.now()
        self._idle = loop.call_later(DIM_AFTER, self._doze)

    def notice(self, title: Text, *lines: Text, seconds: float = 3.0) -> None:
        """In place of all but the hint, which still tells what the keys do."""
        self._pass_in(seconds)
        self._notice = (title, lines)

    def note(self, text: Text | None = None) -> None:
        """In place of the hint. With no text, the hint itself is stressed."""
        if not self._notice:
            self._pass_in(_NOTE_SECONDS)
            self._note, self._stressed = text, True

    def clear(self) -> None:
        if self._passing:
            self._passing.cancel()
        self._notice, self._note, self._stressed = None, None, False

    def show(self, view: View, number: int | None) -> None:
        """`number` is the second of a count that is running, which is never hidden."""
        self.outputs.set_lights(view.lights if self.brightness != Brightness.OFF else frozenset())
        if self._notice:
            view = View(view.hint, self._notice[0], lines=self._notice[1])
        elif self._note:
            view = replace(view, hint=self._note)
        if number and view.bar is None:
            view = replace(view, corner=number)
        wanted = (view, self._stressed, self._wording.pack.name)
        if wanted != self._drawn:
            self._drawn = wanted
            self.frame = paint(view, self._wording, stress_hint=self._stressed)
            self.outputs.show(self.frame.image, self.frame.words)

    def wake(self) -> None:
        self._awake_since = self._loop.now()
        if self.brightness != Brightness.FULL:
            self._idle.cancel()
            self._idle = self._loop.call_later(DIM_AFTER, self._doze)
            self._set(Brightness.FULL)

    def _pass_in(self, seconds: float) -> None:
        self.clear()
        self._passing = self._loop.call_later(seconds, self._passed)

    def _passed(self) -> None:
        self.clear()
        self._redraw()

    def _doze(self) -> None:
        dim_at, blank_at = self._awake_since + DIM_AFTER, self._awake_since + BLANK_AFTER
        if self._loop.now() < dim_at:
            self._idle = self._loop.call_at(dim_at, self._doze)
        elif self._loop.now() < blank_at:
            self._idle = self._loop.call_at(blank_at, self._doze)
            self._set(Brightness.DIM)
        else:
            self._set(Brightness.OFF)
            self._redraw()

    def _set(self, brightness: Brightness) -> None:
        self.brightness = brightness
        self.outputs.set_brightness(brightness)
