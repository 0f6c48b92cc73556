"""Asshole at the live table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from companion.core.action import Action, Event, action
from companion.core.awards import Award
from companion.core.keys import RANK_KEYS, Key
from companion.core.night import Night
from companion.core.pictures import Icon
from companion.core.words import Player, Text, page, say, show, why
from companion.games.asshole import privileges, refereed
from companion.games.asshole.awards import awards
from companion.games.asshole.board import board, stage
from companion.games.asshole.commentary import commentary, news
from companion.games.asshole.decrees import decree_words
from companion.games.asshole.lesson import AssholeTeacher
from companion.games.asshole.recap import chapter
from companion.games.asshole.remarks import remarks
from companion.games.asshole.rules import REFEREED, RULES, title_of
from companion.games.asshole.rules.state import PLAYERS, table_sizes
from companion.live.asks import Ask, Option, Players
from companion.live.board import SideList, Stage
from companion.live.breaches import broken_rule
from companion.live.game import Game, Now
from companion.live.questions import GO, confirm


class Asshole(Game):
    rules = RULES
    teacher = AssholeTeacher()
    can_be_retracted = ("out", "veto")
    board = staticmethod(board)
    commentary = staticmethod(commentary)
    remarks = staticmethod(remarks)
    news = staticmethod(news)
    chapter = staticmethod(chapter)

    def turn(self, now: Now, me: Player | None) -> Ask | None:
        game = now.state(RULES).game
        if game is None:
            return _game_over(now, me)
        if me and me.id not in game.hands:
            return None
        if game.refereed:
            return refereed.for_a_phone(now, me) if me else refereed.for_the_keys(now)
        return _who_is_out(now, me)

    def awards(self, now: Now) -> Iterator[Award]:
        states = (line.entry.night.state(RULES) for line in now.this_game())
        old = next((state.ranks for state in states if state.game), ())
        return awards(now.events(), (old, now.state(RULES).result), now.seats)

    def card_keys(self, now: Now) -> frozenset[Key]:
        game = now.state(RULES).game
        return frozenset(
            RANK_KEYS if (game.refereed if game else now.night.mode == REFEREED) else ()
        )

    def own_stage(self, now: Now, me: Player) -> Stage | None:
        game = now.state(RULES).game
        if game is None or me.id not in game.places:
            return None
        place = page("your-place", n=game.places.index(me.id) + 1)
        rest = page(
            "still-playing", names=tuple(p for p in now.seats.players if p.id in game.hands)
        )
        return Stage(page("you-are-out"), place, mood="cheer", footnote=rest)

    def house(self, night: Night) -> Mapping[str, str] | None:
        game = night.state(RULES).game
        return game.house if game else None

    def before_the_first_card(self, night: Night) -> bool:
        game = night.state(RULES).game
        return game is not None and not game.under_way

    def asks(self, now: Now, me: Player | None, *, in_hand: bool) -> Iterator[Ask]:
        game = now.state(RULES).game
        if me and game and game.refereed:
            yield from refereed.making_four(now, me)
        if me:
            yield from privileges.on_a_phone(now, me, in_hand=in_hand)
        elif in_hand:
            yield broken_rule(now, None, "broke")

    def menu(self, now: Now, *, in_hand: bool) -> Iterator[Option]:
        if in_hand:
            redeal = confirm(show("redeal"), show("redeal-detail"), now.night.another_game)
            yield Option(show("menu-redeal"), redeal, (Key.ONE,))
            yield Option(show("menu-drinks"), partial(privileges.who_gives, now), (Key.THREE,))
        if in_hand or now.state(RULES).ranks:
            yield Option(show("menu-ranks"), partial(privileges.menu, now), (Key.ZERO,))

    def players_menu(self, now: Now, *, in_hand: bool) -> Iterator[Option]:
        yield Option(show("sit-by-rank"), partial(privileges.sit_by_rank, now))

    def standings(self, now: Now) -> Iterator[Ask]:
        if now.state(RULES).ranks:
            yield privileges.ladder(now)
        yield from super().standings(now)

    def side_lists(self, now: Now, *, in_hand: bool) -> Iterator[SideList]:
        state = now.state(RULES)
        if state.decrees:
            yield SideList(page("decrees"), tuple(map(decree_words, state.decrees[::-1])))
        if state.ranks and not in_hand:
            rungs = ((now.seats.player(who), title) for who, title in state.ladder.items())
            lines = (page("rung", name=player, title=title_of(t, player)) for player, t in rungs)
            yield SideList(page("ladder"), tuple(lines))

    def instead_of(self, night: Night, event: Event) -> Text | None:
        state, player = night.state(RULES), night.seats.player(event.who[0])
        if event.kind == "joined" and state.ranks:  # whoever was last no longer is
            return say("joined-at-the-bottom", name=player, title=title_of("Asshole", player))
        ranked = state.ranks or state.game
        if event.kind == "dealer" and ranked and night.house["asshole-deals"] == "on":
            return say("dealer-after-the-last", name=player, title=title_of("Asshole"))
        return None

    def loss(self, night: Night, action: Action, seats: int) -> Text | None:
        """A14. A first game that is under way has a ladder to come."""
        state, joins = night.state(RULES), action.verb == "join"
        has_a_ladder = state.ranks or (state.game and state.game.under_way and joins)
        too_many = joins and seats not in table_sizes(night.house, state.house)
        return why("ladder-lost") if has_a_ladder and (seats < PLAYERS[0] or too_many) else None


def _give_a_drink(now: Now) -> Option:
    return Option(page("give-drink"), partial(privileges.who_gives, now), (Key.TOKEN,))


def _who_is_out(now: Now, me: Player | None) -> Ask:
    state, moment = now.state(RULES), now.night.games_started
    if me:
        shown, out = stage(now), Option(page("i-am-out"), action("out", me))
        return Ask("out", shown.headline, options=[out], moment=moment, lines=(shown.detail,))
    places = {who: show("place", n=n) for n, who in enumerate(state.playing.places, 1)}
    crown = dict.fromkeys(state.ranks[:1], Icon.CROWN)
    return Ask(
        "out",
        show("who-is-out-next" if places else "who-is-out-first"),
        Players(now.seats.players, partial(action, "out"), places, list(places), crown),
        [_give_a_drink(now)],
        moment,
        lit=now.seats.each(state.playing.hands),
        hint=show("hint-out-or-drink" if state.ranks else "hint-out"),
        help=say("help-who-is-out"),
    )


def _game_over(now: Now, me: Player | None) -> Ask | None:
    """The new ladder, and the next game or else the second deck that it needs."""
    night, ranks = now.night, now.state(RULES).ranks
    again = Option(page("next-game"), night.another_game, GO)
    if (objection := night.objection(night.another_game)) and len(now.seats.ids) > PLAYERS[-1]:
        again = Option(page("second-deck"), (action("rule", "decks", "2"), night.another_game), GO)
    elif objection and me:
        return None
    hint, help = show("hint-next-game"), say("help-summary")
    ask = Ask(
        "game-over",
        options=[again],
        moment=night.games_started,
        mood="cheer",
        hint=hint,
        help=help,
        summary=True,
    )
    if me:
        shown = stage(now)
        starts = me.id == next(iter(ranks), now.seats.dealer)
        return (
            replace(ask, prompt=shown.headline, lines=(objection or shown.detail,))
            if starts
            else None
        )
    if not ranks:
        return replace(ask, big=show("game-over"), lines=(show("no-ranks"),))
    president, rungs = now.seats.player(ranks[0]), privileges.ladder(now)
    return replace(
        ask,
        prompt=show("hail", name=president),
        options=[again, _give_a_drink(now)],
        pictures=rungs.pictures,
        rows=rungs.rows,
        lit=[president],
    )


GAME = Asshole()
