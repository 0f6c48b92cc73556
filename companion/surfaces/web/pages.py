"""What each phone shows of the table as it stands, and the stage that it shares with the TV."""

from dataclasses import replace

from companion.core.words import Player, Text, Value, page, show, term
from companion.live.asks import Ask
from companion.live.board import Board, Count, Place, Stage
from companion.live.dialogue import TURN
from companion.live.lesson import sentences
from companion.live.menu_phones import INVITATION
from companion.live.slides import explanation
from companion.live.table import LiveTable
from companion.surfaces.web.controls import Json, group
from companion.surfaces.web.to_json import drawn, written

_MOST_NAMED = 4
_MOST_LETTERS = 32
"""In all the names of a headline. More would crowd the line below it off a TV."""


def board_of(table: LiveTable) -> Board:
    """The game's, or else what the box is waiting for before there is one."""
    if table.game and not table.nights.on_offer:
        return replace(table.game.board(table.now), awards=table.awards)
    key = "resume" if table.nights.on_offer else "choose-game" if table.night.begun else "set-up"
    return Board(
        Stage(page(key), page(f"{key}-detail")), tuple(map(Place, table.night.seats.players))
    )


def phone(table: LiveTable, board: Board, viewer: str) -> Json:
    """What one player sees, and all that they can do now."""
    me, dialogues, count = table.player(viewer), table.dialogues(viewer), table.turn.count
    turn = dialogues.get(TURN)
    own = me and table.game and not table.nights.on_offer and table.game.own_stage(table.now, me)
    groups = [group(each, headed=each is not turn) for each in dialogues.values()]
    if turn and not turn.ask.count:
        stage = staged(stage_of(turn.ask))
    elif me and count and (count.left.get(me.id) or not own):
        stage = _count_for(table, count, me)
    elif table.showing.root.where == "slides":
        stage = staged(replace(stage_of(table.showing.ask), lines=_sentences(table.showing.ask)))
    else:
        mood = board.stage.mood
        stage = staged(own or replace(board.stage, mood=mood if mood == "cheer" else "calm"))
    if turn and turn.ask.automatic:  # there is no time for a thumb
        groups = [each for each in groups if each["name"] != turn.root.name]
    mine = next((place for place in board.places if place.player == me), None)
    tokens = page("tokens", n=mine.tokens) if mine and mine.tokens else ""
    return {
        "stage": stage,
        "groups": groups,
        "badge": tokens or (mine.badge if mine else ""),
        "hand": mine.hand if mine else "",
        "drink": _drink(count, me) if count and me and count.left.get(me.id) else None,
    }


def _drink(count: Count, me: Player) -> Json:
    """By the table's seconds. From this the page alone works out when a private limit is up."""
    seconds = count.seconds[me.id]
    gone = None if count.number is None else seconds - count.left[me.id]
    return {"seconds": seconds, "gone": gone, "paused": count.paused}


def status(table: LiveTable) -> Value:
    """What is going on at the box, though never what is on a page of its menu."""
    showing = table.showing
    if showing.root.where == "dome":
        return page("call", what=showing.ask.prompt)
    paused = showing.root.where == "menu" and showing.ask.name != INVITATION
    return page("menu-open") if paused else ""


def stage_of(ask: Ask) -> Stage:
    headline, *rest = [each for each in (ask.big, ask.prompt, *ask.lines) if each] or [""]
    if ask.big and ask.prompt:
        rest = [*rest[1:], ask.prompt]
    detail, *lines = rest or [""]
    return Stage(headline, detail, ask.pictures, ask.mood, tuple(lines), ask.footnote or ask.corner)


def _sentences(slide: Ask) -> tuple[Value, ...]:
    return tuple(
        text for text in slide.spoken if not isinstance(text, str) and text not in slide.lines
    )


def staged(stage: Stage, dial: tuple[int, int, int] | None = None) -> Json:
    """A `dial` is a number inside a ring that is so many parts in so many full."""
    return {
        "headline": written(stage.headline),
        "detail": written(stage.detail),
        "cards": list(map(drawn, stage.cards)),
        "dial": dict(zip(("number", "left", "of"), dial, strict=True)) if dial else None,
        "mood": stage.mood,
        "lines": list(map(written, stage.lines)),
        "footnote": written(stage.footnote),
    }


# A verdict and a count, which look the same in every game.


def _count_for(table: LiveTable, count: Count, me: Player) -> Json:
    left, mine, others = (
        count.left.get(me.id),
        count.seconds.get(me.id, 0),
        who_drinks(table, count),
    )
    if count.timer:
        return staged(Stage(others, page("paused") if count.paused else ""), table_dial(count))
    if left and count.number is None:
        stage = Stage(page("shell-you-drink", n=mine), count_reason(count) or "", mood="warm")
    elif left:
        stage = Stage(page("drink"), page("shell-in-all", n=mine), mood="warm")
    elif count.number is None:
        stage = Stage(others, page("get-ready-to-count"))
    else:
        stage = Stage(page("shell-time-up" if mine else "count-along"), others)
    stage = replace(
        stage, detail=page("paused") if count.paused else stage.detail, lines=_reasons(table)
    )
    return staged(stage, (left, left, mine) if left else table_dial(count))


def _reasons(table: LiveTable) -> tuple[Value, ...]:
    explained = explanation(table.now, table.game)
    return sentences(explained.reasons) if explained else ()


def count_reason(count: Count) -> Text | None:
    return None if count.reason == "turn" else term(f"count-{count.reason}")


def who_drinks(table: LiveTable, count: Count) -> Value:
    if count.timer:
        return show("timer")
    drinkers = tuple(player for player in table.night.seats.players if count.left.get(player.id))
    letters = sum(len(player.name) for player in drinkers)
    if len(drinkers) > _MOST_NAMED or (len(drinkers) > 2 and letters > _MOST_LETTERS):
        return page("many-drinking", n=len(drinkers))
    return page("drinking", names=drinkers) if drinkers else ""


def table_dial(count: Count) -> tuple[int, int, int] | None:
    if count.number is None:
        return None
    return max(1, count.number), count.to_come, count.length
