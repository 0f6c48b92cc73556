"""A lesson, or a verdict with its reason, said and shown a slide at a time."""

from collections.abc import Sequence

from companion.base.keys import Key
from companion.base.words import Text, show
from companion.engine.action import Refusal
from companion.keypad.screen import Close, Open, Response, Say, Screen, Then
from companion.keypad.slips import A_MOMENT, A_WHOLE_TURN, ANY_PLAY, Slip
from companion.keypad.view import View, lights_of
from companion.live.lesson import Slide
from companion.live.table import LiveTable

_LOOK_EVERY = 0.1
_TO_SEE = 1.5
_TO_READ = 4.5
"""The least time for a slide, when it cannot be heard."""


class SlidesScreen(Screen):
    """Slides that turn as each has been said, and close after the last."""

    def __init__(self, table: LiveTable, slides: Sequence[Slide], hint: Text) -> None:
        super().__init__(table)
        self._slides = slides
        self._hint = hint
        self._at = 0
        self._turn_at = 0.0

    @property
    def slide(self) -> Slide:
        return self._slides[self._at]

    def gives_way_to(self, key: Key) -> bool:
        return key is Key.DOME

    def view(self) -> View:
        slide = self.slide
        lights = lights_of(player for player in slide.lit if player in self.seats.players)
        return View(self._hint, lines=(slide.caption,), pictures=slide.pictures, lights=lights)

    def shown(self) -> Response:
        least = _TO_SEE if self.table.announcer.speaker.audible else _TO_READ
        self._turn_at = self.table.loop.now() + least
        return *map(Say, self.slide.sentences), Then(self._turn_when_said, _LOOK_EVERY)

    def press(self, key: Key) -> Response | None:
        return Close()

    def _turn_when_said(self) -> Response:
        if self.table.announcer.speech.busy or self.table.loop.now() < self._turn_at:
            return Then(self._turn_when_said, _LOOK_EVERY)
        if self._at == len(self._slides) - 1:
            return Close()
        self._at += 1
        return self.shown()


class LessonScreen(SlidesScreen):
    """Any key skips it, and does nothing else. The dome still makes its call."""

    stale_keys = Slip(ANY_PLAY | {Key.UNDO}, A_MOMENT, A_WHOLE_TURN)

    def slip_after(self, key: Key) -> Slip | None:
        """It may be a turn's first card, without which the rest would land one seat early."""
        return None if key is Key.GO else Slip(ANY_PLAY, 2 * A_MOMENT, A_WHOLE_TURN)


class WhyScreen(SlidesScreen):
    """A table that has heard enough plays on, so a card or a pick is for the screen beneath."""

    stale_keys = Slip(frozenset([Key.UNDO]))

    def gives_way_to(self, key: Key) -> bool:
        return key not in (Key.GO, Key.UNDO, Key.MENU)


def teach_the_game(table: LiveTable) -> Response:
    if not (slides := table.tutor.lesson):
        raise Refusal("no-lesson")
    return Open(LessonScreen(table, slides, show("hint-lesson")))


def say_why(table: LiveTable) -> Response:
    if not (explanation := table.tutor.explanation):
        raise Refusal("no-verdict")
    return Open(WhyScreen(table, explanation.slides, show("hint-close")))
