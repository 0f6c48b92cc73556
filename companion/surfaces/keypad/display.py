"""The OLED and the seat lights: passing messages, and dimming when the table has gone quiet."""

from dataclasses import replace
from typing import Protocol

from PIL.Image import Image

from companion.core.loop import Timer
from companion.core.ports import Brightness
from companion.live.announcer import ROOM_EMPTY_AFTER
from companion.live.steps import Note, Notice
from companion.live.table import LiveTable
from companion.surfaces.keypad.drawing import font
from companion.surfaces.keypad.drawing.flourish import draw_flourish
from companion.surfaces.keypad.drawing.paint import Frame, paint
from companion.surfaces.keypad.view import View, lights_of

_DIM_AFTER = 2 * 60.0
_A_STEP = 0.125
"""Seconds from one picture of a flourish to the next."""


class DisplayDevices(Protocol):
    def show(self, image: Image, words: str, *, for_camera: bool) -> None: ...

    def set_brightness(self, brightness: Brightness) -> None: ...

    def set_lights(self, seats: frozenset[int]) -> None: ...


class DisplayController:
    """Draws a view, with the table's passing message or flourish over it.

    Neither takes any keys itself, so a quick player is never held up by one.
    """

    def __init__(self, devices: DisplayDevices, table: LiveTable) -> None:
        font.prepare()
        self.frame: Frame | None = None
        self.brightness = Brightness.FULL
        self._devices = devices
        self._table = table
        self._drawn: object = None
        self._painted: Frame | None = None
        self._next_step: Timer | None = None
        self._idle = table.loop.call_later(_DIM_AFTER, self._doze)

    def show(self, view: View) -> None:
        announcer, counts = self._table.announcer, self._table.counts
        if self.brightness != Brightness.FULL and self._due()[0] == Brightness.FULL:
            self._doze()
        lights = self._walking_light or view.lights
        self._devices.set_lights(lights if self.brightness != Brightness.OFF else frozenset())
        passing = announcer.passing
        if isinstance(passing, Notice):  # the hint stays, since it still tells what the keys do
            view = View(view.hint, passing.title, lines=passing.lines)
        elif passing and passing.text and not view.code:  # there it would get half a line
            view = replace(view, hint=passing.text)
        if counts.sounding and counts.number and view.bar is None:
            view = replace(view, corner=counts.number)  # a running count is never hidden
        stressed = isinstance(passing, Note)
        wanted = (view, stressed, announcer.wording.pack, announcer.wording.roster)
        if self._painted is None or wanted != self._drawn:
            self._drawn = wanted
            self._painted = paint(view, announcer.wording, stress_hint=stressed)
        urgent = counts.running or view.code or isinstance(passing, Notice)
        frame = self._painted if urgent else self._flourished(self._painted)
        if frame is not self.frame:
            self.frame = frame
            self._devices.show(frame.image, frame.words, for_camera=bool(view.code))

    @property
    def _walking_light(self) -> frozenset[int]:
        flourish, now = self._table.announcer.flourish, self._table.loop.now()
        if not (flourish and flourish.of.lit and now < flourish.ends_at):
            return frozenset()
        gone = (now - flourish.starts_at) / (flourish.ends_at - flourish.starts_at)
        return lights_of([flourish.of.lit[int(gone * len(flourish.of.lit))]])

    def _flourished(self, frame: Frame) -> Frame:
        """The frame with this moment of the flourish over it, if there is one."""
        announcer, loop = self._table.announcer, self._table.loop
        flourish, now = announcer.flourish, loop.now()
        if self._next_step:
            self._next_step.cancel()
        if flourish is None or now >= flourish.ends_at:
            return frame
        step = int(round((now - flourish.starts_at) / _A_STEP, 6))  # 0.999… is a step that is due
        then = min(flourish.ends_at, flourish.starts_at + (step + 1) * _A_STEP)
        self._next_step = loop.call_at(then, self._table.refresh)
        return draw_flourish(frame, flourish, step, announcer.wording)

    def _due(self) -> tuple[Brightness, float | None]:
        """How bright the display should be, and until when."""
        now, active_at = self._table.loop.now(), self._table.announcer.active_at
        if now < active_at + _DIM_AFTER:
            return Brightness.FULL, active_at + _DIM_AFTER
        if now < active_at + ROOM_EMPTY_AFTER:
            return Brightness.DIM, active_at + ROOM_EMPTY_AFTER
        return Brightness.OFF, None

    def _doze(self) -> None:
        brightness, until = self._due()
        if brightness != self.brightness:
            self.brightness = brightness
            self._devices.set_brightness(brightness)
            self._table.announcer.speaker.rest(brightness != Brightness.FULL)
        self._idle.cancel()
        if until is None:
            self._table.refresh()
        else:
            self._idle = self._table.loop.call_at(until, self._doze)
