"""A dialogue: an ask, and the asks that somebody's answers have led to."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from companion.core.action import Refusal
from companion.live.asks import Answer, Ask, unpack

TURN = "turn"
"""The slot of the ask that the table is waiting for. Any other ask's slot is its name."""
_MOST_ANSWERS = 100
"""An elbow on a key must not make every later press slow."""


@dataclass(frozen=True, slots=True)
class Dialogue:
    """The asks so far, each with the answer that led to the next."""

    asks: tuple[Ask, ...]
    answers: tuple[Answer, ...] = ()

    @property
    def root(self) -> Ask:
        return self.asks[0]

    @property
    def ask(self) -> Ask:
        """The one that is showing."""
        return self.asks[-1]

    @property
    def slot(self) -> str:
        return TURN if self.root.where == "turn" else self.root.name

    @property
    def question(self) -> Hashable:
        """What an answer names, so that it is taken only for the ask that was seen."""
        return tuple(ask.id for ask in self.asks), self.answers

    @property
    def raised_by_the_box(self) -> bool:
        return self.slot == TURN and not self.answers

    def then(self, answer: Answer, ask: Ask) -> Dialogue:
        if len(self.answers) == _MOST_ANSWERS:
            raise Refusal("too-many-presses")
        return Dialogue((*self.asks, ask), (*self.answers, answer))

    def back(self) -> Dialogue:
        return Dialogue(self.asks[:-1], self.answers[:-1])

    def again(self, root: Ask) -> Dialogue | None:
        """The same answers to the table as it now is. None if they no longer lead here."""
        again = Dialogue((root,))
        for answer in self.answers:
            try:
                _, following = unpack(again.ask.result(answer))
            except Refusal:
                return None
            if following is None:
                return None
            again = again.then(answer, following)
        return again if again.question == self.question else None
