"""Lessons and reasons on a phone and on the TV. They look the same in every game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from companion.base import pictures
from companion.live.commands import LiveCommand
from companion.live.lesson import Slide, sentences
from companion.live.table import LiveTable
from companion.phones.game_ui import PhoneUI
from companion.phones.phone import Phone
from companion.phones.views import Button, Card, Group, PhoneView, Stage, Words, page


@dataclass(frozen=True, slots=True)
class TurnToSlide(LiveCommand):
    """Show this slide of the phone's own tour, or with None, close the tour."""

    number: int | None


def stage(slide: Slide, game: PhoneUI[Any], *, on_a_phone: bool) -> Stage:
    """The TV leaves the sentences to its caption, which shows each as it is said."""
    cards = tuple(_drawn(picture, game) for picture in slide.pictures)
    said = slide.for_a_phone if on_a_phone else ()
    return Stage(slide.caption, cards=cards, lines=() if said == (slide.caption,) else said)


def reasons(table: LiveTable) -> tuple[Words, ...]:
    explanation = table.tutor.explanation
    return sentences(explanation.reasons) if explanation else ()


def tour(table: LiveTable, game: PhoneUI[Any], phone: Phone) -> PhoneView | None:
    """The slide that the player has turned to, if they are taking the tour."""
    at = phone.slide
    if at is None or at >= len(slides := table.tutor.lesson):
        return None
    last = at == len(slides) - 1
    on = page("tour-done") if last else page("tour-next", n=at + 1, of=len(slides))
    buttons = (
        Button("back", page("tour-back" if at else "tour-skip"), TurnToSlide(at - 1 if at else None)),
        Button("next", on, TurnToSlide(None if last else at + 1), strong=True),
    )
    leave = (Button("skip", page("tour-skip"), TurnToSlide(None)),)
    groups = (Group("tour", (at,), buttons), Group("leave-tour", (), leave, columns=1))
    return PhoneView(stage(slides[at], game, on_a_phone=True), groups if at else groups[:1])


def help_groups(table: LiveTable, phone: Phone) -> Iterator[Group]:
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
