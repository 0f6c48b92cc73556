"""The settings, section by section, with defaults that need no file. Pins are BCM numbers."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from companion.base.language import ENGLISH, language_codes
from companion.base.ports import CountStyle
from companion.base.text import keyword

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}

Pin = Annotated[int, Field(strict=True, ge=0, le=27)]

_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]


def _as_bool(value: object) -> object:
    return _SWITCH.get(keyword(value), value) if isinstance(value, str) else value


def _as_keyword(value: object) -> object:
    return keyword(value) if isinstance(value, str) else value


def _a_language(code: str) -> str:
    if code not in language_codes():
        raise ValueError(code)
    return code


_LANGUAGES = Field(json_schema_extra={"enum": [*language_codes()]})
Switch = Annotated[bool, Field(strict=True), BeforeValidator(_as_bool)]
AnyCase = BeforeValidator(_as_keyword)
"""A mark on a choice of words, so that letter case and underscores do not matter."""


class Section(BaseModel):
    """A `[section]` of the file, which refuses a key that it does not know.

    Keys have hyphens in the file and underscores here.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, alias_generator=lambda name: name.replace("_", "-")
    )


class SoundSettings(Section):
    device: str = ""
    """Part of the output's name. Empty takes the system's default."""
    board: Annotated[Literal["none", "i2s"], AnyCase] = "none"
    """The amplifier board. An I2S one takes pins, which nothing else may then use."""
    volume: Annotated[int, Field(strict=True, ge=0, le=10)] = 8
    count_style: Annotated[CountStyle, AnyCase] = CountStyle.NUMBERS
    offset_ms: Annotated[int, Field(strict=True, ge=0, le=1000)] = 0
    """How long the speaker lags behind what the system reports. The screen waits that long."""


class VoiceSettings(Section):
    language: Annotated[str, AnyCase, AfterValidator(_a_language), _LANGUAGES] = ENGLISH
    name: str = "espeak"
    rate: Annotated[int, Field(strict=True, ge=120, le=260)] = 175
    """Words a minute, for the default voice."""
    pack: str = "traditional"
    """A phrase pack that is shipped, or the path of your own."""
    spoken_names: dict[str, str] = Field(default_factory=dict)
    """How to say a name, by how it is written."""


class GpioSettings(Section):
    chip: Annotated[int, Field(strict=True, ge=0, le=999)] | None = None
    """The number of /dev/gpiochipN. Left out, the chip is found by its label."""


class KeypadSettings(Section):
    enabled: Switch = True
    rows: Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)] = (5, 6, 13, 26)
    columns: Annotated[tuple[Pin, ...], Field(min_length=4, max_length=4)] = (22, 23, 16, 27)


class DomeSettings(Section):
    enabled: Switch = True
    pin: Pin = 17


class BuzzerSettings(Section):
    enabled: Switch = True
    pin: Pin = 12
    kind: Annotated[Literal["active", "passive"], AnyCase] = "active"


class SeatsSettings(Section):
    """Ten buttons on three more rows of the keypad's matrix, four to a row."""

    enabled: Switch = False
    rows: Annotated[tuple[Pin, ...], Field(min_length=3, max_length=3)] = (7, 8, 9)


class LightsSettings(Section):
    """Ten seat lights on two chained 74HC595 shift registers."""

    enabled: Switch = False
    data: Pin = 10
    clock: Pin = 11
    latch: Pin = 25


class NumpadSettings(Section):
    """A USB number pad, read through evdev."""

    enabled: Switch = False
    device: str = ""
    """Part of its name or path. Empty takes any keyboard that has a number pad."""


class DisplaySettings(Section):
    controller: Annotated[Literal["ssd1306", "sh1106", "ssd1309"], AnyCase] = "ssd1306"
    bus: Annotated[int, Field(strict=True, ge=0, le=99)] = 1
    address: Annotated[int, Field(strict=True, ge=0x03, le=0x77)] = 0x3C
    upside_down: Switch = False


class NightSettings(Section):
    names: tuple[_Name, ...] = ()
    """The names on offer when a player is named, beside those typed on the box before."""
    break_minutes: Annotated[int, Field(strict=True, ge=0, le=240)] = 0
    """The time without a break after which one is suggested between rounds. 0 means never."""
    tips: Switch = True
    """Whether the lesson is offered, and the first token, Red 8 and so on are explained."""


class WebSettings(Section):
    port: Annotated[int, Field(strict=True, ge=1, le=65535)] = 8088


class Settings(Section):
    """All the sections of a settings file."""

    rules: dict[str, str] = Field(default_factory=dict)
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
