"""The steps of the self-test, and what it found."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.base.keys import KEYPAD, SEAT_BUTTONS, SEATS, Key
from companion.base.loop import Timer
from companion.base.ports import Effect
from companion.base.words import Text, Value, say, show, term, why
from companion.keypad.screen import Screen
from companion.keypad.selftest.wiring import mended
from companion.keypad.view import View
from companion.settings.model import KeypadSettings, Settings

if TYPE_CHECKING:
    from companion.keypad.panel import Panel

_DEAD_AFTER = 8.0
_A_LIGHT = 0.7
_A_SOUND = 2.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Step:
    """Any key goes on, since the keys may be the very thing that is miswired."""

    view: View
    sentence: Text | None = None
    seconds: float | None = None
    asks_for: Key | None = None
    effect: Effect | None = None
    buzzes: bool = False


class SelfTest(Screen):
    takes_every_key = True

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._sent: dict[Key, Key] = {}
        self._steps = _steps(panel.settings, self._sent)
        self._step = next(self._steps)
        self._timer: Timer | None = None

    def view(self) -> View:
        return self._step.view

    def shown(self) -> None:
        self._begin()

    def press(self, key: Key) -> bool:
        if self._step.asks_for:
            self._sent[self._step.asks_for] = key
        self._go_on()
        return True

    def _go_on(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.panel.top is not self:
            return
        if step := next(self._steps, None):
            self._step = step
            self._begin()
        else:
            self.panel.finish()

    def _begin(self) -> None:
        panel, step = self.panel, self._step
        if step.sentence:
            panel.say(step.sentence)
        if step.effect:
            panel.speaker.effect(step.effect)
        if step.buzzes:
            panel.face.outputs.buzz(0.5)
        if step.seconds:
            self._timer = panel.later(step.seconds, self._go_on)


def _steps(settings: Settings, sent: dict[Key, Key]) -> Iterator[_Step]:
    """Lazy, so that `sent` is full by the time that the findings are worked out."""
    title, any_key = show("menu-self-test"), show("hint-any-key")
    controller = settings.display.controller
    other = "ssd1306" if controller == "sh1106" else "sh1106"
    pattern = View(any_key, lines=(show("test-pattern", other=other),), border=True)
    yield _Step(pattern, say("test-pattern", other=" ".join(other.upper())))
    keys = _keys(settings)
    for key in keys:
        lights = frozenset([key.button] if key.button else [])
        view = View(show("hint-test-key"), title, big=_label(key), lights=lights)
        yield _Step(view, say("test-key", what=_label(key)), _DEAD_AFTER, asks_for=key)
    for seat in SEATS if settings.lights.enabled else ():
        view = View(any_key, title, big=show("test-light", n=seat), lights=frozenset([seat]))
        yield _Step(view, seconds=_A_LIGHT)
    for effect in Effect:
        view = View(any_key, title, big=term(f"sound-{effect}"), lines=(show("test-listen"),))
        yield _Step(view, seconds=_A_SOUND, effect=effect)
    if settings.buzzer.enabled:
        yield _Step(replace(view, big=term("sound-buzzer")), seconds=_A_SOUND, buzzes=True)
    for lines, sentence in _findings(settings, keys, sent):
        yield _Step(View(any_key, title, lines=lines), sentence)


def _keys(settings: Settings) -> list[Key]:
    pad = settings.numpad.enabled
    keys = [key for row in KEYPAD for key in row] if settings.keypad.enabled or pad else []
    keys += [Key.DOME] if settings.dome.enabled or pad else []
    return keys + list(SEAT_BUTTONS if settings.seats.enabled else ())


def _label(key: Key) -> Value:
    if key.button:
        return term("key-seat", n=key.button)
    return term(f"key-{key}") if key.digit is None else key.digit


def _advice(keypad: KeypadSettings, *, would_break_seats: bool) -> tuple[tuple[Value, ...], Text]:
    """The seat buttons share the keypad's columns, so a setting cannot always mend it."""
    if would_break_seats:
        return (why("test-replug"),), why("test-replug")
    rows, columns = (",".join(map(str, pins)) for pins in (keypad.rows, keypad.columns))
    _log.warning("Under [keypad], set rows = [%s] and columns = [%s].", rows, columns)
    lines = (show("test-rewire"), f"rows=[{rows}]", "columns=", f"[{columns}]")
    return lines, say("test-rewire", rows=keypad.rows, columns=keypad.columns)


def _findings(
    settings: Settings, keys: list[Key], sent: dict[Key, Key]
) -> Iterator[tuple[tuple[Value, ...], Text]]:
    wrong = [key for key in keys if sent.get(key) != key]
    keypad = mended(settings.keypad, sent) if settings.keypad.enabled else None
    if keypad and keypad != settings.keypad:
        seats_are_right = settings.seats.enabled and not set(wrong) & set(SEAT_BUTTONS)
        yield _advice(
            keypad, would_break_seats=seats_are_right and keypad.columns != settings.keypad.columns
        )
        wrong = [key for key in wrong if key not in sent or not any(key in row for row in KEYPAD)]
    elif not wrong:
        yield (show("test-passed"),), say("test-passed")
    for first in range(0, len(wrong), 4):
        labels = tuple(map(_label, wrong[first : first + 4]))
        yield (show("test-faulty"), labels), say("test-faulty", keys=labels)
