"""Kings Cup at the live table."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.core.action import action
from companion.core.deck import DECK, KEYS_OF, RANKS, face
from companion.core.keys import RANK_KEYS, Key
from companion.core.night import Night
from companion.core.pictures import Card
from companion.core.text import keyword
from companion.core.words import Player, Stock, Text, Value, page, say, show, term
from companion.games.kings_cup import files, menu
from companion.games.kings_cup.commentary import awards, commentary, news, remarks
from companion.games.kings_cup.lesson import KingsCupTeacher
from companion.games.kings_cup.recap import chapter
from companion.games.kings_cup.rules import CUPS, MODE, RULES, SIPS
from companion.games.kings_cup.wording import words
from companion.live.asks import Ask, Option, Players
from companion.live.board import Board, Place, SideList, Stage
from companion.live.breaches import broken_rule
from companion.live.counts import briefly
from companion.live.game import Game, Now
from companion.live.listed import Listed
from companion.live.questions import GO
from companion.live.steps import Notice, Say

_IDEAS = ("rhyme", "categories")
"""The titles for which the box has a list of ideas, as it has for a rule."""
_MOST_ROLES_IN_FULL = 2


class KingsCup(Game):
    rules = RULES
    teacher = KingsCupTeacher()
    can_be_retracted = ("pick",)
    commentary = staticmethod(commentary)
    news = staticmethod(news)
    remarks = staticmethod(remarks)
    awards = staticmethod(awards)
    chapter = staticmethod(chapter)

    def listed(self, night: Night, data_dir: Path) -> Iterator[Listed]:
        usual_again = [action("variant")] * bool(night.state(RULES).coming.name)
        yield Listed(MODE, term(MODE), (*usual_again, action("game", MODE)))
        yield from files.listed(data_dir)

    def turn(self, now: Now, me: Player | None) -> Ask | None:
        game = now.state(RULES).in_hand
        if me is None:
            return _at_the_keys(now)
        shown = _stage(now)
        lines = (shown.headline, shown.detail) if game.drawn else ()
        ask = replace(_draw(now), lines=lines, pictures=shown.cards)
        if me.id == game.picker:
            pick = _pick(now)
            return replace(pick, options=_idea(now), lines=ask.lines[:1], pictures=shown.cards)
        if game.turn is None:
            return replace(ask, prompt=show("game-over")) if me.id == now.seats.dealer else None
        return replace(ask, prompt=page("your-draw"), mood="yours") if me.id == game.turn else None

    def board(self, now: Now) -> Board:
        game, drinkers = now.state(RULES).in_hand, _drinkers(now)

        def place(player: Player) -> Place:
            held = [rank for rank, who in game.roles.items() if who == player.id]
            roles = tuple(words(game.variant.cards[rank].title) for rank in held)
            status: Value = page("draws-next") if player.id == game.turn else ""
            if n := drinkers.get(player):
                status = page("sips", n=n)
            card = face(held[-1]) if held else Card("", look="back", name=page("no-role"))
            return Place(player, card, roles or "", status, lit=player.id == game.turn)

        name, so_far = game.variant.name, _so_far(now, page)
        corner = show("role", title=words(name), name=so_far) if name else so_far
        return Board(_stage(now), tuple(map(place, now.seats.players)), corner)

    def card_keys(self, now: Now) -> frozenset[Key]:
        return frozenset(RANK_KEYS)

    def asks(self, now: Now, me: Player | None, *, in_hand: bool) -> Iterator[Ask]:
        if not in_hand:
            return
        game, broke = now.state(RULES).in_hand, broken_rule(now, me, "broke-a-rule")
        if me is None and game.picker is not None:
            other = [Option(page("broke-a-rule"), broke, (Key.WILD,))]
            hint = show("hint-pick-or-rule")
            yield replace(_pick(now), name="call", options=other, where="dome", hint=hint)
        elif me is None:
            yield broke
        elif game.turn is not None:
            lines = tuple(line for each in menu.what_stands(now) for line in each.lines)
            options = [Option(show("new-rule"), partial(menu.new_rule, now))]
            options += _idea(now) * (game.picker is None)
            yield broke
            yield Ask("stands", show("what-stands"), options=options, where="tray", lines=lines)

    def menu(self, now: Now, *, in_hand: bool) -> Iterator[Option]:
        if in_hand:
            yield Option(show("menu-end-game"), action("end"), (Key.ONE,))
            yield Option(show("menu-cards"), partial(menu.menu, now), (Key.THREE,))

    def side_lists(self, now: Now, *, in_hand: bool) -> Iterator[SideList]:
        if in_hand:  # the roles are on the board
            yield from (each for each in menu.what_stands(now) if each.title != show("roles"))


def _draw(now: Now) -> Ask:
    """The next card, or else the next game. A pick leaves it the same question."""
    game = now.state(RULES).in_hand
    moment = now.night.games_started, game.drawn, game.turn
    if game.turn is None:
        again = [Option(page("next-game"), now.night.another_game, GO)]
        ask = Ask("game-over", options=again, moment=moment, mood="cheer", summary=True)
        return replace(ask, hint=show("hint-next-game"), help=say("help-summary"))
    options = [
        Option(term(f"rank-{rank}"), action("draw", rank), KEYS_OF[rank], rank, card=face(rank))
        for rank in RANKS
    ]
    player = now.seats.player(game.turn)
    ask = Ask("draw", show("to-draw", name=player), None, options, moment, lit=[player])
    return replace(ask, hint=show("hint-draw"), help=say("help-draw"))


def _pick(now: Now) -> Ask:
    game = now.state(RULES).in_hand
    effect, moment = game.latest.effect, (now.night.games_started, game.drawn)
    among = [p for p in now.seats.players if effect == "pick" or p.id != game.picker]
    players = Players(among, partial(action, "pick"))
    return Ask("pick", show(f"wants-{effect}"), players, moment=moment, mood="yours")


def _idea(now: Now) -> list[Option]:
    """A word to rhyme, a category or a rule, for a drawer who has none."""
    game = now.state(RULES).in_hand
    if not game.drawn or game.turn is None:
        return []
    card = game.latest
    kind = "rule" if card.effect == "rule" else keyword(card.title)
    if kind != "rule" and (kind not in _IDEAS or game.picker is None):
        return []
    key = f"term.ideas-{kind}"
    idea = Stock(key, {}, random.Random(now.time).choice(list(now.wording.pack.stock(key))))
    told = Say(say("idea", words=idea)), Notice(words(card.title), (idea,))
    return [Option(page("an-idea"), told, GO)]


def _at_the_keys(now: Now) -> Ask:
    game, ask, shown = now.state(RULES).in_hand, _draw(now), _stage(now)
    ask = replace(ask, corner=_so_far(now, show), pictures=shown.cards, big=shown.headline)
    if game.picker is not None:
        ask = replace(ask, input=_pick(now).input, hint=show(f"hint-wants-{game.latest.effect}"))
    if game.turn is None:
        return replace(ask, prompt=show("game-over"), lines=(shown.detail,))
    holders = [(rank, now.seats.player(who)) for rank, who in game.roles.items()]
    lines: tuple[Value, ...] = tuple(
        show("role", title=words(game.variant.cards[rank].title), name=name)
        for rank, name in holders
    )
    if len(holders) > _MOST_ROLES_IN_FULL:
        lines = (tuple(show("short-role", card=r.upper(), name=name) for r, name in holders),)
    if idea := _idea(now):
        hint = show("hint-idea" if game.picker is None else "hint-pick-or-idea")
        ask = replace(ask, options=[*ask.options, *idea], hint=hint)
    return replace(ask, lines=lines or shown.lines)


def _stage(now: Now) -> Stage:
    game, seats = now.state(RULES).in_hand, now.seats
    next_up = page("to-draw", name=seats.player(game.turn)) if game.turn is not None else ""
    if not game.drawn:
        title = words(game.variant.name) if game.variant.name else term(MODE)
        return Stage(title, next_up or show("game-over"), (menu.NO_CARD,))
    card, drinkers, latest = game.latest, _drinkers(now), now.since("draw")[0].entry
    drawer = seats.player(next(e.who[0] for e in latest.events if e.kind == "drew"))
    drawn = (face(game.drawn[-1]),)
    if game.cups == CUPS:
        return Stage(words(card.title), show("cup-taken", name=drawer), drawn, "cheer")
    detail: Value = page("drawn-by", name=drawer)
    if drinkers:
        detail = page("who-sips", names=briefly(seats, tuple(drinkers)), n=max(drinkers.values()))
    elif game.picker is not None:
        detail = show(f"wants-{card.effect}")
    says = (words(card.says),) if card.says else ()
    footnote = next_up or show("game-over")
    return Stage(words(card.title), detail, drawn, "calm", says, footnote)


def _drinkers(now: Now) -> dict[Player, int]:
    """Those who drink for the latest card, with their mates."""
    lines = now.since("draw") if now.state(RULES).in_hand.drawn else []
    events = (e for it in lines if it.action.verb in ("draw", "pick") for e in it.entry.events)
    drinks = {who: e.amounts[0] for e in events if e.kind in SIPS for who in e.who}
    return {player: drinks[player.id] for player in now.seats.players if player.id in drinks}


def _so_far(now: Now, section: Callable[..., Text]) -> Text:
    """The cups, or the cards in a game that has none."""
    game = now.state(RULES).in_hand
    cups = [rank for rank, card in game.variant.cards.items() if card.effect == "cup"]
    if not cups:
        return section("cards-so-far", n=len(game.drawn), of=DECK)
    return section("cups-so-far", card=cups[0].upper() * (len(cups) == 1), n=game.cups, of=CUPS)


GAME = KingsCup()
