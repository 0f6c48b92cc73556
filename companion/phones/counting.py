"""A verdict and a count, which look the same in every game."""

from dataclasses import replace

from companion.base.keys import Key
from companion.base.words import Player, term
from companion.keypad.screen import Screen
from companion.keypad.screens.count import Count
from companion.keypad.screens.verdict import Verdict
from companion.phones.views import Board, Button, Dial, Group, Hand, Place, Stage, Words, page

_MOST_NAMED = 4
_MOST_LETTERS = 32
"""In all the names of a headline. More would crowd the line below it off a TV."""


def over_board(board: Board, screen: Screen) -> Board:
    if not isinstance(screen, Count | Verdict):
        return board
    left = _left(screen)

    def shown(place: Place) -> Place:
        if seconds := left.get(place.player.id):
            return replace(place, status=page("seconds", n=seconds), lit=True, faded=False)
        return replace(place, status=page("done")) if place.player.id in left else place

    headline = _who_drinks(screen)
    if isinstance(screen, Count):
        stage = Stage(headline, page("paused" if screen.paused else "count-along"))
        stage = replace(stage, dial=_table_dial(screen))
    else:
        detail = page("go-to-count" if screen.waits else "get-ready")
        stage = Stage(
            headline, detail if screen.reason == "turn" else term(f"count-{screen.reason}")
        )
    return replace(board, stage=replace(stage, mood="warm"), places=tuple(map(shown, board.places)))


def over_hand(hand: Hand, screen: Screen, me: Player) -> Hand:
    if not isinstance(screen, Count | Verdict):
        return hand
    left = _left(screen)
    others = _who_drinks(screen)
    mine = Dial(left[me.id], left[me.id], screen.seconds[me.id]) if left.get(me.id) else None
    if isinstance(screen, Count):
        if mine:
            stage = Stage(page("drink"), page("for-seconds", n=mine.of), (), mine, "warm")
        else:
            headline = page("time-up" if me.id in left else "count-along")
            stage = Stage(headline, others, dial=_table_dial(screen))
        return replace(
            hand, stage=replace(stage, detail=page("paused")) if screen.paused else stage
        )
    if not mine:
        return replace(hand, stage=Stage(others, page("get-ready-to-count")))
    reason = "" if screen.reason == "turn" else term(f"count-{screen.reason}")
    hand = replace(hand, stage=Stage(page("you-drink", n=mine.of), reason, dial=mine, mood="warm"))
    return replace(hand, groups=(_start(screen), *hand.groups)) if screen.waits else hand


def _start(verdict: Verdict) -> Group:
    def start() -> None:
        verdict.panel.interrupt()
        verdict.press(Key.GO)

    moment = (verdict.panel.scribe.history.latest.line, *verdict.seconds)
    return Group("count", moment, (Button("start", page("start-count"), start, strong=True),))


def _who_drinks(screen: Count | Verdict) -> Words:
    left = _left(screen)
    drinkers = tuple(player for player in screen.table.players if left.get(player.id))
    letters = sum(len(player.name) for player in drinkers)
    if len(drinkers) > _MOST_NAMED or (len(drinkers) > 2 and letters > _MOST_LETTERS):
        return page("many-drinking", n=len(drinkers))
    return page("drinking", names=drinkers) if drinkers else ""


def _left(screen: Count | Verdict) -> dict[int, int]:
    """Each drinker's seconds, the one that is running included."""
    gone = max(0, screen.number - 1) if isinstance(screen, Count) else 0
    return {who: max(0, seconds - gone) for who, seconds in screen.seconds.items()}


def _table_dial(count: Count) -> Dial:
    number = max(1, count.number)
    return Dial(number, count.length - number + 1, count.length)
