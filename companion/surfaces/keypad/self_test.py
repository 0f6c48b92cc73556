"""The self-test: every key, light and sound, for whoever has just built the box."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from companion.core.keys import KEYPAD, SEAT_BUTTONS, SEATS, Key
from companion.core.ports import Effect
from companion.core.words import Text, Value, say, show, term, why
from companion.live.steps import Note, Say
from companion.live.table import LiveTable
from companion.settings.model import KeypadSettings, Settings
from companion.surfaces.keypad.view import View

_DEAD_AFTER = 8.0
_A_LIGHT = 0.7
_A_SOUND = 2.0
_A_BUZZ = 0.5

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Step:
    """One thing to try. Any key goes on, since the keys may be the very thing that is miswired."""

    view: View
    sentence: Text | None = None
    seconds: float | None = None
    asks_for: Key | None = None
    effect: Effect | None = None
    buzzes: bool = False


class SelfTest:
    """It takes every key, even MENU, UNDO and the dome. Its `view` is None once it is over."""

    def __init__(self, table: LiveTable, settings: Settings) -> None:
        self._table = table
        self._previous: Key | None = None
        self._sent: dict[Key, Key] = {}
        self._steps = _steps(settings, self._sent)
        self._step: _Step | None = None
        self._go_on()

    @property
    def view(self) -> View | None:
        return self._step.view if self._step else None

    def press(self, key: Key) -> None:
        asked, previous, self._previous = self._step and self._step.asks_for, self._previous, key
        leaving = key in (Key.MENU, Key.UNDO) and key is not asked
        # A keypad that is wired wrongly may send either for another key, but never twice.
        if leaving and (asked is None or key is previous):
            self._step = None
            return
        if asked:
            self._sent[asked] = key
        self._go_on()
        if leaving:
            self._table.announcer.tell(Note(show("again-to-leave")))

    def _go_on(self) -> None:
        def time_is_up() -> None:
            if self._step is step:
                self._go_on()
                self._table.refresh()

        announcer = self._table.announcer
        if (step := next(self._steps, None)) is not None:
            if step.sentence:
                announcer.tell(Say(step.sentence))
            if step.effect:
                announcer.speaker.effect(step.effect)
            if step.buzzes:
                announcer.outputs.buzz(_A_BUZZ)
            if step.seconds:
                self._table.loop.call_later(step.seconds, time_is_up)
        self._step = step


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
    keypad = _mended(settings.keypad, sent) if settings.keypad.enabled else None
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


def _mended(keypad: KeypadSettings, sent: Mapping[Key, Key]) -> KeypadSettings | None:
    """The pins that would make each key send itself, or None if no order of them would.

    A key joins two pins, and what it sent tells which two. The pin of a row is the one that all of
    its keys share, and likewise for a column. That covers any order of the eight wires.
    """
    pins_of = {
        key: {keypad.rows[r], keypad.columns[c]}
        for r, row in enumerate(KEYPAD)
        for c, key in enumerate(row)
    }

    def shared(keys: Iterable[Key]) -> int | None:
        joined = [pins_of[sent[key]] for key in keys if sent.get(key) in pins_of]
        common = set.intersection(*joined) if len(joined) > 1 else set()
        return common.pop() if len(common) == 1 else None

    pins = [shared(line) for line in (*KEYPAD, *zip(*KEYPAD, strict=True))]
    if set(pins) != {*keypad.rows, *keypad.columns}:
        return None
    return msgspec.structs.replace(keypad, rows=tuple(pins[:4]), columns=tuple(pins[4:]))
