"""What the box has to tell any page, whatever the game."""

from dataclasses import dataclass, field, replace
from typing import Self

_CAPTIONS_KEPT = 4


@dataclass(frozen=True, slots=True)
class Bulletin:
    """Replaced and never changed, so the server's thread reads it with no lock."""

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
