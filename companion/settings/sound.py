"""The sections on how the box sounds."""

from typing import Annotated, Literal

from pydantic import Field

from companion.base.ports import CountStyle
from companion.settings.section import AnyCase, Section


class Sound(Section):
    device: str = ""
    """Part of the output's name. Empty takes the system's default."""
    board: Annotated[Literal["none", "i2s"], AnyCase] = "none"
    """An I2S amplifier takes pins, which nothing else may then use."""
    volume: Annotated[int, Field(strict=True, ge=0, le=10)] = 8
    count_style: Annotated[CountStyle, AnyCase] = CountStyle.NUMBERS
    offset_ms: Annotated[int, Field(strict=True, ge=0, le=1000)] = 0
    """How long the speaker lags behind what the system reports. The screen waits that long."""


class Voice(Section):
    name: str = "espeak"
    rate: Annotated[int, Field(strict=True, ge=120, le=260)] = 175
    """Words a minute, for the default voice."""
    pack: str = "traditional"
    """A phrase pack that is shipped, or the path of your own."""
    spoken_names: dict[str, str] = Field(default_factory=dict)
    """How to say a name, by how it is written."""
