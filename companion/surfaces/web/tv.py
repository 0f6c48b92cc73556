"""What the TV shows of the table as it stands: a board, as one of a few scenes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from companion.core.pictures import Icon, Picture
from companion.core.ports import Effect
from companion.core.words import page, show, term
from companion.live.board import Board, Count, Flight, FromPlace, Place, Stage
from companion.live.menu_phones import INVITATION
from companion.live.table import LiveTable
from companion.surfaces.web import pages
from companion.surfaces.web.controls import Json
from companion.surfaces.web.to_json import drawn, written

Scene = Literal["table", "moment", "count", "ladder", "awards", "invitation"]
"""How the screen is shared out. A `moment` is the table with nothing beside its stage."""
_LINGERS = 1.0
"""For so many seconds after its sound, which is too short to take a picture in."""


def view(table: LiveTable, board: Board) -> Json:
    now, invitation = table.now, table.phones.invitation
    scene, board, count = _scene(table, board)
    if invitation and (table.showing.ask.name == INVITATION or not board.places):
        scene = "invitation"
    stage = pages.staged(board.stage, pages.table_dial(count) if count else None)
    games = sorted(table.games, key=lambda game: game is not table.game)
    lists = (each for g in games for each in g.side_lists(now, in_hand=g is table.game))
    flights = board.flights if scene == "count" else ()
    room = scene == "invitation" or len(now.phones) < len(board.places)
    return {
        "scene": scene,
        "stage": stage | {"cards": list(map(_picture, board.pictures or board.stage.cards))},
        "places": [
            _place(place, count, flights) | {"phone": place.player.id in now.phones}
            for place in board.places
        ],
        "flights": list(map(_flight, board.flights)),
        "awards": [{"title": a.title, "names": written(a.players)} for a in board.awards],
        "splash": _splash(table),
        "title": term(table.night.mode) if table.night.mode else show("product"),
        "corner": written(board.corner),
        "status": pages.status(table),
        "lists": list(lists),
        "invitation": invitation if room else None,
    }


def _scene(table: LiveTable, board: Board) -> tuple[Scene, Board, Count | None]:
    """A slide or a count takes the game's stage, and looks the same in every game."""
    if table.showing.root.where == "slides":  # the caption has each sentence as it is said
        slide = table.showing.ask
        places = tuple(replace(p, lit=p.player in (slide.lit or ())) for p in board.places)
        return "moment", Board(pages.stage_of(slide), places, board.corner), None
    if (count := table.turn.count) and count.timer:  # it has nothing to do with the game
        stage = Stage(show("timer"), page("paused") if count.paused else "")
        return "count", Board(stage, tuple(Place(place.player) for place in board.places)), count
    if count:
        places = tuple(_counted(place, count) for place in board.places)
        board = replace(board, stage=_count_stage(table, count), places=places)
        return "moment" if count.number is None else "count", board, count
    if board.ladder or board.awards:
        return "ladder" if board.ladder else "awards", board, None
    return "moment" if board.stage.mood == "alarm" else "table", board, None


def _count_stage(table: LiveTable, count: Count) -> Stage:
    drinkers, reason = pages.who_drinks(table, count), pages.count_reason(count)
    if count.number is not None:
        detail = page("paused") if count.paused else reason or page("count-along")
        return Stage(drinkers, detail, mood="warm")
    detail = (reason or page("get-ready")) if table.turn.automatic else page("go-to-count")
    return Stage(drinkers, detail, (Icon.CUP,), "warm")


def _counted(place: Place, count: Count) -> Place:
    if seconds := count.left.get(place.player.id):
        return replace(place, status=page("seconds", n=seconds), lit=True, faded=False)
    status = page("done") if place.player.id in count.seconds else place.status
    return replace(place, status=status, lit=False)


def _place(place: Place, count: Count | None, flights: Iterable[Flight]) -> Json:
    """`left` is the part of a drinker's count that is still to come."""
    who = place.player.id
    landed = [flight for flight in flights if flight.taker.id == who and flight.giver]
    givers = tuple(dict.fromkeys(flight.giver for flight in landed if flight.giver))
    shown = {n: getattr(place, n) for n in ("player", "tokens", "lit", "faded", "climbed")}
    return shown | {
        "badge": page("from", names=givers) if givers else written(place.badge),
        "status": written(place.status),
        "card": drawn(place.card) if place.card else None,
        "landed": drawn(landed[0].picture) if landed else None,
        "left": count.left[who] / count.seconds[who] if count and who in count.seconds else None,
    }


def _picture(picture: Picture | FromPlace) -> Json:
    if isinstance(picture, FromPlace):
        return drawn(picture.picture) | {"from": picture.player}
    return drawn(picture)


def _flight(flight: Flight) -> Json:
    return {
        "id": f"{hash(flight.id):x}",
        "card": drawn(flight.picture),
        "giver": flight.giver,
        "taker": flight.taker,
        "label": written(flight.label),
    }


def _splash(table: LiveTable) -> Json | None:
    """A siren or a fanfare fills the screen, though never over a count."""
    flourish = table.announcer.flourish
    if not flourish or table.counts.running or table.loop.now() > flourish.ends_at + _LINGERS:
        return None
    return {
        "id": flourish.starts_at,
        "card": drawn(flourish.of.picture),
        "caption": flourish.of.caption,
        "mood": "alarm" if flourish.of.effect is Effect.SIREN else "cheer",
    }
