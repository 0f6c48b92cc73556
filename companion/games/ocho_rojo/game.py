"""Ocho Rojo at the live table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from companion.core.action import Action, action
from companion.core.awards import Award
from companion.core.keys import Key
from companion.core.night import Night
from companion.core.pictures import Tokens
from companion.core.words import Player, page, say, show, term
from companion.games.ocho_rojo import board, calls, choices, flip
from companion.games.ocho_rojo.awards import awards
from companion.games.ocho_rojo.commentary import commentary, news
from companion.games.ocho_rojo.faces import FACES, KEYS
from companion.games.ocho_rojo.lesson import OchoRojoTeacher
from companion.games.ocho_rojo.marks import Play
from companion.games.ocho_rojo.recap import chapter
from companion.games.ocho_rojo.remarks import remarks
from companion.games.ocho_rojo.rules import LIMITS, MODE, RULES
from companion.games.ocho_rojo.rules.cards import RED_EIGHT
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.live.asks import Ask, Number, Option
from companion.live.board import Board, Count, Row, Stage
from companion.live.counts import verdict
from companion.live.game import Game, Now
from companion.live.questions import GO, pick
from companion.live.steps import Do

_CLOSE_ON_PURPOSE = ("end", "game", "flip")


class OchoRojo(Game):
    rules = RULES
    teacher = OchoRojoTeacher()
    can_be_retracted = ("token",)
    commentary = staticmethod(commentary)
    remarks = staticmethod(remarks)
    news = staticmethod(news)
    typed_for = staticmethod(flip.typed_for)
    chapter = staticmethod(chapter)

    def turn(self, now: Now, me: Player | None) -> Ask | None:
        play = Play(now)
        if play.round.over:
            return _round_over(play, me)
        if me and me.id in play.round.away:
            return None
        if play.choosing:
            return choices.split(play, me) if play.turn.unshared else choices.token(play, me)
        if play.seconds:  # the turn stays open until its count starts
            start = action("count"), Do(now.counts.start)
            return verdict(play.seats, Count(play.seconds, "turn"), start, play.moment)
        if play.turn.to_finish:
            return choices.finish(play, me)
        return flip.for_a_phone(play, me) if me else flip.for_the_keys(play)

    def board(self, now: Now) -> Board:
        return board.board(Play(now))

    def awards(self, now: Now) -> Iterator[Award]:
        calls = (line for line in now.this_game() if LAZY in line.counts)
        return awards(now.events(), now.seats, [line.by for line in calls if line.by is not None])

    def card_keys(self, now: Now) -> frozenset[Key]:
        return frozenset(key for keys in KEYS.values() for key in keys)

    def own_stage(self, now: Now, me: Player) -> Stage | None:
        play = Play(now)
        if me in play.to_finish:
            return Stage(page("finish-yours"), page("no-hurry"), (FACES[RED_EIGHT],), "alarm")
        if me.id in play.round.away and not play.round.over:
            return Stage(page("you-are-away"), page("away-detail"))
        return Stage(page("excused")) if now.counts.due and me.id in play.round.excused else None

    def house(self, night: Night) -> Mapping[str, str] | None:
        round = night.state(RULES).round
        return round.house if round and not round.over else None

    def before_the_first_card(self, night: Night) -> bool:
        round = night.state(RULES).latest
        return not (round.turns or round.over)

    def must_wait(self, now: Now, action: Action, after: Night) -> bool:
        play = Play(now)
        if action.verb == "count":
            return play.choosing
        if action.verb in _CLOSE_ON_PURPOSE or not (play.choosing or play.seconds):
            return False
        round = after.state(RULES).latest
        return not (round.turn.open or round.over)

    def asks(self, now: Now, me: Player | None, *, in_hand: bool) -> Iterator[Ask]:
        if not in_hand:
            return
        if me is None:
            yield calls.at_the_dome(now)
            yield from flip.corrections(Play(now))
            return
        yield from calls.from_a_phone(now, me)
        play, step = Play(now), _away_or_back(now, me)
        round, options = play.round, []
        if not round.over and me.id in round.away:
            yield Ask("back", options=[Option(page("i-am-back"), step)], where="main")
        elif not round.over:
            options += [Option(page("step-away"), step)] * (not now.night.objection(step))
            excuse = Option(page("tcb", what=term("tcb")), action("tcb", me))
            options += [excuse] * (me.id not in round.excused)
        options.append(Option(page("open-limit"), partial(_limit, now, me)))
        yield Ask("own", options=options, moment=play.moment[0], where="more")

    def menu(self, now: Now, *, in_hand: bool) -> Iterator[Option]:
        if in_hand:
            excuse = partial(pick, show("who-tcb"), now.seats.players, partial(action, "tcb"))
            yield Option(show("menu-end-round"), action("end"), (Key.ONE,))
            yield Option(show("menu-tcb"), excuse, (Key.THREE,))
            yield replace(_who_is_away(now), keys=(Key.TOKEN,))

    def players_menu(self, now: Now, *, in_hand: bool) -> Iterator[Option]:
        whose = partial(pick, show("who-limit"), now.seats.players, partial(_limit, now))
        yield Option(show("limit"), whose)
        yield _who_is_away(now)

    def standings(self, now: Now) -> Iterator[Ask]:
        round = now.state(RULES).round
        if round and round.tokens:
            held = round.tokens.items()
            rows = tuple(Row("", now.seats.player(who), n, picture=Tokens(n)) for who, n in held)
            yield Ask("tokens", show("tokens-held"), rows=rows)
        yield from super().standings(now)


def _round_over(play: Play, me: Player | None) -> Ask | None:
    night = play.now.night
    objection = night.objection(night.another_game)
    if me and (me.id != play.seats.dealer or objection):
        return None
    return Ask(
        "round-over",
        term(MODE),
        options=[Option(page("deal-again"), night.another_game, GO)],
        moment=night.games_started,
        big=show("round-over"),
        lines=(objection or show("round-summary", round=play.state.rounds, n=play.round.turns),),
        spoken=(objection,) if objection else (),
        mood="cheer",
        hint=show("hint-next-round"),
        help=say("help-summary"),
        summary=True,
    )


def _away_or_back(now: Now, player: Player) -> Action:
    round = now.state(RULES).round
    return action("back" if round and player.id in round.away else "away", player)


def _who_is_away(now: Now) -> Option:
    who = partial(pick, show("who-away"), now.seats.players, partial(_away_or_back, now))
    return Option(show("away-or-back"), who)


def _limit(now: Now, player: Player) -> Ask:
    """An open limit, which the table knows about."""
    seconds = Number(range(LIMITS[-1] + 1), lambda n: action("limit", player, n or "off"))
    current = now.state(RULES).limits.get(player.id) or term("value-off")
    return Ask(
        "limit", show("limit-for", name=player), seconds, big=current, lines=(show("limit-detail"),)
    )


GAME = OchoRojo()
