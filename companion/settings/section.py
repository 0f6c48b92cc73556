"""What every section of the settings has in common."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from companion.base.text import keyword

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def _switch(value: object) -> object:
    return _SWITCH.get(keyword(value), value) if isinstance(value, str) else value


def _keyword(value: object) -> object:
    return keyword(value) if isinstance(value, str) else value


Switch = Annotated[bool, Field(strict=True), BeforeValidator(_switch)]
AnyCase = BeforeValidator(_keyword)
"""Annotates a choice of words, so that letter case and underscores do not matter."""


class Section(BaseModel):
    """Keys have hyphens in the file and underscores here. An unknown one is an error."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, alias_generator=lambda name: name.replace("_", "-")
    )
