"""A game on the scoreboard. Once there are ranks, the players stand in the ladder's order."""

from dataclasses import replace
from functools import reduce

from companion.base.words import Player, show, term
from companion.engine.history import History
from companion.engine.table import Table
from companion.games.asshole.commentary import house_rules, opening_lines
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.cards import JOKER, TWOS, set_of
from companion.games.asshole.rules.state import Asshole, Game
from companion.games.asshole.rules.telling import cards_of
from companion.phones.game_ui import waiting_for
from companion.phones.views import Card, Place, Scoreboard, Stage, page


def drawn(rank: str) -> Card:
    if rank == JOKER:
        return Card("★", page("joker"), "paper")
    return Card(rank.upper(), term(f"rank-{rank}"), "paper")


def scoreboard(history: History) -> Scoreboard:
    state, table = history.night.state(RULES), history.night.table
    players = table.each(state.ranks) or table.players
    return Scoreboard(stage(history), tuple(_place(state, player) for player in players))


def stage(history: History) -> Stage:
    state, table = history.night.state(RULES), history.night.table
    game = state.game
    if game is None:
        starter = table.player(next(iter(state.ranks), table.dealer))
        can_go_on = not history.night.objection(history.night.another_game)
        waiting = waiting_for(starter) if can_go_on else ""
        if not state.ranks:
            return Stage(show("game-over"), show("no-ranks"), footnote=waiting)
        president, last = table.each((state.ranks[0], state.ranks[-1]))
        detail = page("rung", name=last, title=title_of(state.ladder[last.id]))
        return Stage(page("hail", name=president), detail, mood="cheer", footnote=waiting)
    if not game.under_way:
        return _opening(game, table)
    if game.turn is None:
        return Stage(show("who-is-out-next" if game.places else "who-is-out-first"))
    player, trick = table.player(game.turn), game.trick
    if trick is None:
        return _with_what_cleared(Stage(show("leads", name=player), mood="yours"), history)
    detail = page("to-beat", name=table.player(trick.player), cards=set_of(trick.size, trick.rank))
    if game.completion:
        detail = page("to-four", detail=detail, n=game.completion[1])
    cards = (drawn(trick.rank),) * trick.size
    return Stage(page("to-play", name=player), detail, cards, mood="yours")


def in_a_social(stage: Stage) -> Stage:
    """The whole table drinks. What was the headline stays in view, since play goes on."""
    return Stage(page("social"), stage.headline, stage.cards, mood="cheer")


def _with_what_cleared(stage: Stage, history: History) -> Stage:
    """A 2, or the cards that made four, end a trick before they were ever the cards to beat."""
    moves = (e for e in reversed(history.entries) if e.action.verb in ("play", "pass", "game"))
    latest = next(moves)
    events = {event.kind: event for event in latest.events}
    played = events.get("played")
    if not played or played.by is None or not (played.note in TWOS or "cleared" in events):
        return stage
    name = history.night.table.player(played.by)
    detail = page("cleared-with", name=name, cards=cards_of(played))
    return replace(stage, detail=detail, cards=(drawn(played.note),) * played.amounts[0])


def _opening(game: Game, table: Table) -> Stage:
    title, *duties = opening_lines(table, game, page)
    if added := house_rules(game):
        duties.append(page("house-rules-on", rules=added))
    # Not a list, whose "and" would read as "Ana may trade with Ben and Cy".
    told = reduce(lambda first, then: page("duties", first=first, then=then), duties)
    return Stage(title, told)


def _place(state: Asshole, player: Player) -> Place:
    game, who = state.game, player.id
    title = state.ladder.get(who)
    place = Place(player, badge=title_of(title) if title else "")
    if game is None:
        if not title:
            return place
        rung = state.ranks.index(who) + 1
        card = Card(str(rung), page("rank", n=rung), "paper")
        return replace(place, card=card, lit=rung == 1)
    if who in game.places:
        status = page("out-in-place", n=game.places.index(who) + 1)
        return replace(place, card=Card("–", page("no-cards"), "empty"), status=status)
    if not game.refereed:
        return replace(place, card=Card("", page("has-cards"), "back"))
    held = game.hands.get(who, 0)
    place = replace(place, card=Card(str(held), page("holds", n=held), "back"))
    if game.trick and who in game.trick.passed:
        return replace(place, status=page("passed"), faded=True)
    return replace(place, status=page("turn-mark"), lit=True) if who == game.turn else place
