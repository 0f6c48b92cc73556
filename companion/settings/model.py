"""All the settings, with defaults that need no file."""

from typing import Annotated

from pydantic import Field, StringConstraints

from companion.settings import parts
from companion.settings.section import Section
from companion.settings.sound import Sound, Voice

_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]


class Night(Section):
    names: tuple[_Name, ...] = ()
    """Offered when a player is named, with those typed on the box before."""
    break_minutes: Annotated[int, Field(strict=True, ge=0, le=240)] = 0
    """Suggest a break between rounds, after this long without one. 0 never does."""


class Web(Section):
    port: Annotated[int, Field(strict=True, ge=1, le=65535)] = 8088


class Settings(Section):
    rules: dict[str, str] = Field(default_factory=dict)
    """House rules, with their values as a game record spells them."""
    night: Night = Night()
    sound: Sound = Sound()
    voice: Voice = Voice()
    web: Web = Web()
    display: parts.Display = parts.Display()
    gpio: parts.Gpio = parts.Gpio()
    keypad: parts.Keypad = parts.Keypad()
    dome: parts.Dome = parts.Dome()
    buzzer: parts.Buzzer = parts.Buzzer()
    seats: parts.Seats = parts.Seats()
    lights: parts.Lights = parts.Lights()
    numpad: parts.Numpad = parts.Numpad()
