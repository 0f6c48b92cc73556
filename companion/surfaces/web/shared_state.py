"""What the main loop shares with the server's thread."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from collections.abc import Sequence

    from companion.core.night import Rulebook
    from companion.core.ports import Report
    from companion.phrases import Wording
    from companion.recap.chapter import ChapterWriter
    from companion.storage import Preferences
    from companion.surfaces.web.open_pages import OpenPages
    from companion.surfaces.web.speaker_mirror import SpeakerMirror
    from companion.surfaces.web.start_page import StartPage

_CAPTIONS_KEPT = 4


@dataclass(frozen=True, slots=True)
class BoxStatus:
    """The captions, count, display text and warnings that any page may show.

    It is replaced and never changed, so the server's thread reads it with no lock.
    """

    captions: tuple[str, ...] = ()
    """The last few, so that a page which skips a state skips no sentence."""
    said: int = 0
    """How many sentences there have been, which tells a page which captions are new."""
    number: int | None = None
    screen: str = ""
    warnings: dict[str, str] = field(default_factory=dict)

    def with_caption(self, text: str) -> Self:
        return replace(self, captions=(*self.captions, text)[-_CAPTIONS_KEPT:], said=self.said + 1)

    def with_warning(self, part: str, problem: str | None) -> Self:
        warnings = {**self.warnings, part: problem}
        return replace(self, warnings={key: text for key, text in warnings.items() if text})


@dataclass(frozen=True, slots=True)
class GameAccess:
    """The parts of the box that the pages use."""

    open_pages: OpenPages
    start_page: StartPage
    wording: Wording
    speaker: SpeakerMirror
    data_dir: Path
    book: Rulebook
    chapters: Sequence[ChapterWriter]
    preferences: Preferences
    report: Report
    """Only for the main loop, as `preferences` is."""
