"""What the panel tells whoever is watching it: the trace and the pages."""

from typing import Protocol

from companion.base.keys import Key
from companion.base.ports import Sentence


class Listener(Protocol):
    def key(self, key: Key) -> None: ...

    def say(self, sentence: Sentence) -> None: ...

    def number(self, number: int | None) -> None:
        """A second of the count starts, or, for None, the count has ended."""

    def switch_off(self) -> None: ...
