"""What the live table and the keypad need from the parts of the box.

Every method is called on the main loop and returns at once, whatever state the part is in. Every
callback is made on the main loop.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from companion.core.keys import Key


class Part(StrEnum):
    DISPLAY = "display"
    SPEAKER = "speaker"
    SPEECH = "speech"
    KEYS = "keys"
    NUMPAD = "numpad"
    DISK = "disk"
    HOTSPOT = "hotspot"
    PHONE = "phone"


Report = Callable[[Part, str | None], None]
"""Told once when a part fails, with the cause and its remedy, and with None when it is back."""


class KeyListener(Protocol):
    def pressed(self, key: Key) -> None:
        """The key went down."""

    def held(self, key: Key) -> None:
        """The key is still down, 0.8 s after it was pressed."""


class Brightness(StrEnum):
    FULL = "full"
    DIM = "dim"
    OFF = "off"


class Effect(StrEnum):
    CLICK = "click"
    NO = "no"
    IGNORED = "ignored"
    CHIME = "chime"
    END = "end"
    CUPS = "cups"
    """Raise your cups: the count is about to start."""
    SIREN = "siren"
    FANFARE = "fanfare"


EFFECT_SECONDS = {Effect.CUPS: 0.3, Effect.SIREN: 1.0, Effect.FANFARE: 1.6}
"""How long the effects last that a sentence waits for."""
KEY_EFFECTS = (Effect.CLICK, Effect.IGNORED)
"""They answer a key, so they always sound at the box."""


class CountStyle(StrEnum):
    NUMBERS = "numbers"
    ONE_TWO = "one-two"
    TICKS = "ticks"


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is the caption. `parts` are the clips to splice: phrases, names and numbers.

    A part that is only "," or "." is a pause.
    """

    text: str
    parts: tuple[str, ...]
    colours: tuple[tuple[str, str], ...] = ()
    """Each name among the parts, and what to call that player if no voice can say it."""


@dataclass(frozen=True, slots=True)
class CountPlan:
    """A count of `seconds`, with a chime as each second in `chimes` ends, then the end tone."""

    seconds: int
    chimes: frozenset[int]
    style: CountStyle


Playable = Sentence | CountPlan | Effect


class Speaker(Protocol):
    """Keeps time even with no sound device or speech engine: every callback is still made."""

    @property
    def audible(self) -> bool:
        """Whether sound is reaching a device. If not, the buzzer keeps the count."""

    def effect(self, effect: Effect) -> None:
        """Play it over whatever else is sounding."""

    def say(self, sentence: Sentence, done: Callable[[], None]) -> None:
        """Replace the sentence being spoken. `done` is not called for one that is cut off."""

    def hush(self) -> None:
        """Cut off the sentence, and any effect that one waits for. A count carries on."""

    def start_count(
        self, plan: CountPlan, number: Callable[[int], None], done: Callable[[], None]
    ) -> None:
        """Call `number(n)` as each second starts, once and in order, and `done` after the last."""

    def pause_count(self) -> None: ...

    def resume_count(self) -> None:
        """Go on from the instant at which it was paused."""

    def stop_count(self) -> None:
        """Drop the count, with no more callbacks."""

    def prepare(self, parts: Iterable[str], *, soon: bool = False) -> None:
        """Render clips ahead. Those wanted `soon` go to the front of the queue."""

    def forget(self, parts: Iterable[str]) -> None:
        """Delete every clip that was rendered of these spoken names, in every voice."""

    def samples(self, sound: Playable, deliver: Callable[[bytes | None], object]) -> None:
        """Deliver its 16-bit samples, or None if no voice can say it. Both are on any thread."""

    def set_volume(self, volume: int) -> None:
        """From 0, silent, to 10."""

    def mute(self, muted: bool) -> None:
        """Silence all but `KEY_EFFECTS`, even in mid-sound. Everything takes as long as ever."""

    def rest(self, resting: bool) -> None:
        """While it rests it lets go of the device. A sound is then late, but whole."""

    def voices(self) -> Sequence[str]:
        """The names of the voices that are installed, the default first."""

    def set_voice(self, name: str, language: str) -> None:
        """Phrases that were prepared in another language are forgotten."""

    def close(self) -> None: ...
