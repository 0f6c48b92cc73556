"""A game on the scoreboard. Once there are ranks, the players stand in the ladder's order."""

from dataclasses import replace
from functools import reduce

from companion.base.words import Player, show, term
from companion.engine.table import Table
from companion.games.asshole.commentary import house_rules, opening_lines
from companion.games.asshole.rules import title_of
from companion.games.asshole.rules.cards import set_of
from companion.games.asshole.rules.state import Asshole, Game
from companion.phones.views import Card, Place, Scoreboard, Stage, page


def drawn(rank: str) -> Card:
    return Card(rank.upper(), term(f"rank-{rank}"), "paper")


def scoreboard(state: Asshole, table: Table) -> Scoreboard:
    players = table.each(state.ranks) or table.players
    return Scoreboard(stage(state, table), tuple(_place(state, player) for player in players))


def stage(state: Asshole, table: Table) -> Stage:
    game = state.game
    if game is None:
        if not state.ranks:
            return Stage(show("game-over"), show("no-ranks"))
        president, last = table.each((state.ranks[0], state.ranks[-1]))
        detail = page("rung", name=last, title=title_of(state.ladder[last.id]))
        return Stage(page("hail", name=president), detail, mood="cheer")
    if not game.under_way:
        return _opening(game, table)
    if game.turn is None:
        return Stage(show("who-is-out-next" if game.places else "who-is-out-first"))
    player, trick = table.player(game.turn), game.trick
    if trick is None:
        return Stage(show("leads", name=player), mood="yours")
    detail = page("to-beat", name=table.player(trick.player), cards=set_of(trick.size, trick.rank))
    if game.completion:
        detail = page("to-four", detail=detail, n=game.completion[1])
    cards = (drawn(trick.rank),) * trick.size
    return Stage(page("to-play", name=player), detail, cards, mood="yours")


def in_a_social(stage: Stage) -> Stage:
    """The whole table drinks. What was the headline stays in view, since play goes on."""
    return Stage(page("social"), stage.headline, stage.cards, mood="cheer")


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
