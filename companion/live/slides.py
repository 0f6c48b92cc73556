"""The lesson, and the latest verdict with its reason, a slide at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile

from companion.core.words import Text, page, show, why
from companion.live.asks import Ask, Automatic, Option, Result
from companion.live.game import Game, Now
from companion.live.lesson import Explanation, Slide, plain_slide, sentences
from companion.live.questions import GO
from companion.live.table import LiveTable

WHY, LESSON = "why", "lesson"
_TO_SEE = 1.5
_TO_READ = 4.5
"""The least time for a slide, when it cannot be heard."""


@lru_cache(maxsize=1)  # every page asks
def explanation(now: Now, game: Game | None) -> Explanation | None:
    """Of the count that is due, or else of the latest verdict."""
    due = next(iter(now.counts.due), None)
    lines = dropwhile(lambda line: due and line is not due.line, now.this_game())
    entries = (line.entry for line in lines)
    return game.teacher.explain(now.night, entries, due.reason if due else None) if game else None


def on_the_box(table: LiveTable) -> Iterator[Ask]:
    """Those that have been opened. A table that has heard enough of why plays on."""
    game = table.game
    if WHY in table.opened:
        explained = explanation(table.now, game)
        yield _said(table, WHY, explained.slides if explained else [plain_slide(why("no-verdict"))])
    if LESSON in table.opened:
        lesson = game.teacher.lesson(table.night) if game else ()
        yield _said(table, LESSON, lesson or [plain_slide(why("no-lesson"))])


def _said(table: LiveTable, name: str, slides: Sequence[Slide], at: int = 0) -> Ask:
    def following() -> Result:
        return _said(table, name, slides, at + 1) if at + 1 < len(slides) else ()

    slide, seated = slides[at], table.night.seats.players
    return Ask(
        name,
        options=[Option("", following, name="next"), Option(page("tour-skip"), (), GO)],
        moment=at,
        where="slides",
        lines=(slide.caption,),
        pictures=slide.pictures,
        lit=[player for player in slide.lit if player in seated],
        hint=show("hint-lesson" if name == LESSON else "hint-close"),
        spoken=slide.sentences,
        automatic=Automatic("next", _TO_SEE if table.announcer.speaker.audible else _TO_READ),
        gives_way=(),
        swallows_keys=name == LESSON,
    )


def on_a_phone(table: LiveTable) -> Iterator[Ask]:
    """The latest verdict with its reason, a tour of the game, and this table's rules."""

    def rules_card() -> Ask:
        lines = sentences(teacher.tour(night)) + teacher.small_print(night)
        return Ask("rules", page("rules-card"), lines=lines)

    if not table.game:
        return
    teacher, night = table.game.teacher, table.night
    options = [
        Option(page("tour"), lambda: _tour(teacher.tour(night) or [plain_slide(why("no-lesson"))])),
        Option(page("rules-card"), rules_card),
    ]
    if explained := explanation(table.now, table.game):
        yield Ask(WHY, page("why"), where="help", lines=sentences(explained.slides))
    yield Ask("learn", options=options, moment=night.mode, where="help")


def _tour(slides: Sequence[Slide], at: int = 0) -> Ask:
    slide, last = slides[at], at == len(slides) - 1
    on = page("tour-done") if last else page("tour-next", n=at + 1, of=len(slides))
    # A slide that has other words for a phone has a caption and pictures of the box's keys.
    caption: Text | str = (
        "" if slide.on_a_phone or slide.caption in slide.sentences else slide.caption
    )
    return Ask(
        "tour",
        caption,
        options=[Option(on, lambda: () if last else _tour(slides, at + 1), name="next")],
        moment=at,
        lines=slide.for_a_phone,
        pictures=tuple(each for each in slide.pictures if each != "GO"),
    )
