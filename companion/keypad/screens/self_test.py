"""The self-test: every key, light and sound, for whoever has just built the box."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from companion.base.keys import KEYPAD, SEAT_BUTTONS, SEATS, Key
from companion.base.ports import Effect
from companion.base.words import Text, Value, say, show, term, why
from companion.keypad.screen import STAY, Close, Response, Say, Screen, Show, Sound, Then
from companion.keypad.view import View
from companion.live.table import LiveTable
from companion.settings.model import KeypadSettings, Settings

_DEAD_AFTER = 8.0
_A_LIGHT = 0.7
_A_SOUND = 2.0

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


class SelfTestScreen(Screen):
    takes_every_key = True

    def __init__(self, table: LiveTable, settings: Settings) -> None:
        super().__init__(table)
        self._previous: Key | None = None
        self._sent: dict[Key, Key] = {}
        self._steps = _steps(settings, self._sent)
        self._step = next(self._steps)

    def view(self) -> View:
        return self._step.view

    def shown(self) -> Response:
        step = self._step

        def time_is_up() -> Response:
            return self._go_on() if self._step is step else STAY

        return (
            Say(step.sentence) if step.sentence else STAY,
            Sound(step.effect) if step.effect or step.buzzes else STAY,
            Then(time_is_up, step.seconds) if step.seconds else STAY,
        )

    def press(self, key: Key) -> Response:
        asked, previous, self._previous = self._step.asks_for, self._previous, key
        if key in (Key.MENU, Key.UNDO) and key is not asked:
            # A keypad that is wired wrongly may send either for another key, but never twice.
            if asked is None or key is previous:
                return Close()
            self._sent[asked] = key
            return self._go_on(), Show(show("again-to-leave"))
        if asked:
            self._sent[asked] = key
        return self._go_on()

    def _go_on(self) -> Response:
        if step := next(self._steps, None):
            self._step = step
            return self.shown()
        return Close()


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
