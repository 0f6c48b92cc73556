"""The settings, section by section, with defaults that need no file. Pins are BCM numbers."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct, field

from companion.core.language import DEFAULT_PACK, ENGLISH, language_codes
from companion.core.ports import CountStyle

Pin = Annotated[int, Meta(ge=0, le=27)]

Chatter = Literal["quiet", "normal", "rowdy"]

_Name = Annotated[str, Meta(min_length=1, max_length=40)]

if TYPE_CHECKING:
    _LanguageCode = str
else:
    _LanguageCode = Literal[language_codes()]


class Section(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A `[section]` of the file. Keys have hyphens in the file and underscores here."""


class SoundSettings(Section, frozen=True):
    device: str = ""
    """Part of the output's name. Empty takes the system's default."""
    board: Literal["none", "i2s"] = "none"
    """The amplifier board. An I2S one takes pins, which nothing else may then use."""
    volume: Annotated[int, Meta(ge=0, le=10)] = 8
    count_style: CountStyle = CountStyle.NUMBERS
    offset_ms: Annotated[int, Meta(ge=0, le=1000)] = 0
    """How long the speaker lags behind what the system reports. The screen waits that long."""


class VoiceSettings(Section, frozen=True):
    language: _LanguageCode = ENGLISH
    name: str = "natural"
    rate: Annotated[int, Meta(ge=120, le=260)] = 175
    """Words a minute, for espeak."""
    pack: str = DEFAULT_PACK
    """A phrase pack that is shipped, or the path of your own."""
    chatter: Chatter = "normal"
    """How much the box says besides verdicts, prompts and refusals."""
    spoken_names: dict[str, str] = field(default_factory=dict)
    """How to say a name, by how it is written."""


class GpioSettings(Section, frozen=True):
    chip: Annotated[int, Meta(ge=0, le=999)] | None = None
    """The number of /dev/gpiochipN. Left out, the chip is found by its label."""


class KeypadSettings(Section, frozen=True):
    enabled: bool = True
    rows: Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=4)] = (5, 6, 13, 26)
    columns: Annotated[tuple[Pin, ...], Meta(min_length=4, max_length=4)] = (22, 23, 16, 27)


class DomeSettings(Section, frozen=True):
    enabled: bool = True
    pin: Pin = 17


class BuzzerSettings(Section, frozen=True):
    enabled: bool = True
    pin: Pin = 12
    kind: Literal["active", "passive"] = "active"


class SeatsSettings(Section, frozen=True):
    """Ten buttons on three more rows of the keypad's matrix, four to a row."""

    enabled: bool = False
    rows: Annotated[tuple[Pin, ...], Meta(min_length=3, max_length=3)] = (7, 8, 9)


class LightsSettings(Section, frozen=True):
    """Ten seat lights on two chained 74HC595 shift registers."""

    enabled: bool = False
    data: Pin = 10
    clock: Pin = 11
    latch: Pin = 25


class NumpadSettings(Section, frozen=True):
    """A USB number pad, read through evdev."""

    enabled: bool = False
    device: str = ""
    """Part of its name or path. Empty takes any keyboard that has a number pad."""


class DisplaySettings(Section, frozen=True):
    controller: Literal["ssd1306", "sh1106", "ssd1309"] = "ssd1306"
    bus: Annotated[int, Meta(ge=0, le=99)] = 1
    address: Annotated[int, Meta(ge=0x03, le=0x77)] = 0x3C
    upside_down: bool = False


class NightSettings(Section, frozen=True):
    names: tuple[_Name, ...] = ()
    """The names on offer when a player is named, beside those typed on the box before."""
    break_minutes: Annotated[int, Meta(ge=0, le=240)] = 0
    """The time without a break after which one is suggested between rounds. 0 means never."""
    tips: bool = True
    """Whether the lesson is offered, and the first token, Red 8 and so on are explained."""


class WebSettings(Section, frozen=True):
    port: Annotated[int, Meta(ge=1, le=65535)] = 8088


class Settings(Section, frozen=True):
    """All the sections of a settings file."""

    rules: dict[str, str] = field(default_factory=dict)
    """House rules, with their values as a game record spells them."""
    night: NightSettings = NightSettings()
    sound: SoundSettings = SoundSettings()
    voice: VoiceSettings = VoiceSettings()
    web: WebSettings = WebSettings()
    display: DisplaySettings = DisplaySettings()
    gpio: GpioSettings = GpioSettings()
    keypad: KeypadSettings = KeypadSettings()
    dome: DomeSettings = DomeSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    seats: SeatsSettings = SeatsSettings()
    lights: LightsSettings = LightsSettings()
    numpad: NumpadSettings = NumpadSettings()
