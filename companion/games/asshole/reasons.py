"""Why the latest thing that the box said of Asshole is so."""

from collections.abc import Iterator

from companion.core.action import Event
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Icon
from companion.core.seats import Seats
from companion.core.words import Text
from companion.games.asshole import commentary
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.cards import TWOS
from companion.games.asshole.rules.telling import cards_of
from companion.live.lesson import Explanation, Slide, plain_slide, teach


def explain(night: Night, newest_first: Iterator[Entry]) -> Explanation | None:
    for entry in newest_first:
        if reasons := tuple(_reasons(night.seats, entry)):
            return Explanation(tuple(_verdict(night, entry)), reasons)
    return None


def _verdict(night: Night, entry: Entry) -> Iterator[Slide]:
    crowned = any(event.kind == "ranked" for event in entry.events)
    for place, sentence in enumerate(commentary.verdict(night, entry)):
        yield plain_slide(sentence, pictures=(Icon.CROWN,) if crowned and not place else ())


def _reasons(seats: Seats, entry: Entry) -> Iterator[Slide]:
    ranked = [event for event in entry.events if event.kind == "ranked"]
    for event in ranked or entry.events:
        if reason := _reason(seats, entry, event):
            yield plain_slide(reason, *seats.each(event.who))


def _reason(seats: Seats, entry: Entry, event: Event) -> Text | None:
    game = entry.night.state(RULES).game
    players, kinds = seats.each(event.who), {each.kind for each in entry.events}
    match event.kind:
        case "played" if not kinds & {"trick-won", "skipped", "social"}:
            return teach("because-played", cards=cards_of(event))
        case "passed":
            return teach("pass-sits-out")
        case "skipped" | "out" | "broke":
            return teach(f"because-{event.kind}", name=players[0])
        case "forfeit":
            return teach(f"house-{event.note}")
        case "social":
            return teach("house-socials")
        case "trick-won":
            return _why_the_trick_ended(seats, entry, event)
        case "drink" if event.by is not None:
            return teach("because-outranked", giver=seats.player(event.by), victim=players[0])
        case "ranked":
            return teach("titles", title=title_of("Asshole"))
        case "ranks-set" | "decree" | "repeal":
            return teach(f"because-{event.kind}")
        case "opened" | "veto" if game:
            return teach("because-ranks" if game.opening.ranks else "because-no-ranks")
    return None


def _why_the_trick_ended(seats: Seats, entry: Entry, won: Event) -> Text:
    assert won.by is not None
    winner = seats.player(won.by)
    if won.who != (won.by,):
        return teach("because-winner-is-out", name=winner)
    if any(event.kind == "cleared" for event in entry.events):
        return teach("house-four-clears")
    if any(event.kind == "played" and event.note in TWOS for event in entry.events):
        return teach("because-two")
    return teach("because-unbeaten", name=winner)
