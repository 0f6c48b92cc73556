"""The pages for phones and a TV. This file and `relay`, for the main loop, need no aiohttp."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.phones.hub import Hub
    from companion.phrases import Wording
    from companion.settings.sound import Voice
    from companion.web.party.relay import Relay


@dataclass(frozen=True, slots=True)
class Party:
    """What those pages need of the box."""

    hub: Hub
    wording: Wording
    relay: Relay
    voice: Voice
    data_dir: Path
