"""Lessons and reasons on a phone and on the TV. They look the same in every game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from companion.base import pictures
from companion.live.commands import LiveCommand
from companion.live.counts import Counting, Verdict
from companion.live.lesson import Slide, sentences
from companion.live.table import LiveTable
from companion.phones.game_ui import PhoneUI
from companion.phones.phone import Phone
from companion.phones.views import Button, Card, Group, PhoneView, Scoreboard, Stage, Words, page


@dataclass(frozen=True, slots=True)
class TurnToSlide(LiveCommand):
    """Show this slide of the phone's own tour, or with None, close the tour."""

    number: int | None


def on_the_scoreboard(board: Scoreboard, table: LiveTable, game: PhoneUI[Any]) -> Scoreboard:
    """With the slide that the box is showing. The TV's caption has each sentence as it is said."""
    if (slide := table.distraction.slide) is None:
        return board
    places = tuple(replace(place, lit=place.player in slide.lit) for place in board.places)
    return replace(board, stage=_stage(slide, game), places=places)


def on_a_phone(view: PhoneView, table: LiveTable, game: PhoneUI[Any], phone: Phone) -> PhoneView:
    """The game's view with help behind it, or the tour, which waits while anybody is to drink."""
    if not isinstance(table.phase, Counting | Verdict) and (tour := _tour(table, game, phone)):
        return tour
    stage = _with_sentences(slide, game) if (slide := table.distraction.slide) else view.stage
    return replace(view, stage=stage, groups=(*view.groups, *_help(table)))


def reasons(table: LiveTable) -> tuple[Words, ...]:
    explanation = table.tutor.explanation
    return sentences(explanation.reasons) if explanation else ()


def _stage(slide: Slide, game: PhoneUI[Any]) -> Stage:
    return Stage(slide.caption, cards=tuple(_drawn(picture, game) for picture in slide.pictures))


def _with_sentences(slide: Slide, game: PhoneUI[Any]) -> Stage:
    """A slide that has other words for a phone has a caption about the box's keys."""
    stage = _stage(slide, game)
    if slide.on_a_phone:
        return replace(stage, headline="", lines=slide.on_a_phone)
    return stage if slide.sentences == (slide.caption,) else replace(stage, lines=slide.sentences)


def _tour(table: LiveTable, game: PhoneUI[Any], phone: Phone) -> PhoneView | None:
    """The slide that the player has turned to, if they are taking the tour."""
    at = phone.slide
    if at is None or at >= len(slides := table.tutor.lesson):
        return None
    last = at == len(slides) - 1
    on = page("tour-done") if last else page("tour-next", n=at + 1, of=len(slides))
    leave = Button("skip", page("tour-skip"), TurnToSlide(None))
    back = (Button("back", page("tour-back"), TurnToSlide(at - 1)),) if at else ()
    forward = Button("next", on, TurnToSlide(None if last else at + 1), strong=True)
    groups = (Group("leave-tour", (at,), (*back, leave)), Group("tour", (at,), (forward,)))
    return PhoneView(_with_sentences(slides[at], game), groups)


def _help(table: LiveTable) -> Iterator[Group]:
    """The latest verdict with its reason, the tour and the rules card, on one sheet."""
    tutor = table.tutor
    if explanation := tutor.explanation:
        yield Group("why", (), (), page("why"), sentences(explanation.slides), place="help")
    if card := tutor.rules_card:
        start = Button("tour", page("tour"), TurnToSlide(0), strong=True)
        yield Group("start-tour", (), (start,), place="help")
        yield Group("rules", (), (), page("rules-card"), card, place="help")


def _drawn(picture: pictures.Picture, game: PhoneUI[Any]) -> Card:
    if isinstance(picture, pictures.Card):
        return game.card(picture)
    if isinstance(picture, str):
        return Card(picture, picture, "sign")
    name = "token" if isinstance(picture, pictures.Tokens) else picture.name.lower()
    return Card("", page(f"icon-{name}"), f"icon-{name}")
