"""What each player can do in a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.base.words import Player, term
from companion.engine.action import action
from companion.games.asshole.keypad.host import AssholeHost
from companion.games.asshole.phones import board, ranks
from companion.games.asshole.rules import title_of
from companion.games.asshole.rules.cards import OF_A_RANK, RANKS, TWO
from companion.games.asshole.rules.state import Game, Trick
from companion.games.asshole.rules.tricks import set_of
from companion.keypad.panel import Panel
from companion.phones.presenter import Presenter, objection, record
from companion.phones.views import Board, Button, Group, Hand, Moment, Roll, Stage, page


class AssholePresenter(Presenter[AssholeHost]):
    host_type = AssholeHost

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._leading: tuple[Moment, str] | None = None
        """The rank that the leader has chosen, before saying how many."""
        self._called: set[int] = set()

    def board(self) -> Board:
        return board.board(self.host.state, self.table)

    def hand(self, me: Player) -> Hand:
        panel, state = self.panel, self.host.state
        hand, title = self._turn(me), state.ladder.get(me.id)
        # Not in a refereed game, where the cards would arrive under a thumb that was giving one.
        at_hand = not state.game or state.game.turn is None or me.id not in state.game.hands
        groups = (
            *ranks.drinks(panel, state, me, at_hand=at_hand),
            *hand.groups,
            *ranks.vetoes(panel, state, me),
            *ranks.decrees(panel, state, me),
            *ranks.broken(panel, state, me, self._called),
        )
        return Hand(hand.stage, groups, title_of(title) if title else "")

    def standing_offers(self, me: Player) -> Iterator[Group]:
        yield from ranks.drinks(self.panel, self.host.state, me, at_hand=False)
        yield from ranks.decrees(self.panel, self.host.state, me)

    def rolls(self) -> Iterator[Roll]:
        state = self.host.state
        if state.decrees:
            yield Roll(page("decrees"), state.decrees[::-1])
        if state.ranks and self.panel.host is not self.host:
            rungs = state.ladder.items()
            lines = (page("rung", name=self.table.player(w), title=title_of(t)) for w, t in rungs)
            yield Roll(page("ladder"), tuple(lines))

    def _turn(self, me: Player) -> Hand:
        state, night = self.host.state, self.panel.night
        game, stage = state.game, board.stage(state, self.table)
        if game is None:
            another = action("game", night.mode or "")
            if reason := objection(self.panel, another):
                return Hand(replace(stage, detail=reason))
            if me.id != next(iter(state.ranks), self.table.dealer):
                return Hand(stage)
            again = partial(record, self.panel, another)
            button = Button("again", page("next-game"), again, strong=True)
            return Hand(stage, (Group("again", (night.games_started,), (button,)),))
        if me.id in game.places:
            place = page("your-place", n=game.places.index(me.id) + 1)
            return Hand(Stage(page("you-are-out"), place, mood="cheer"))
        if game.turn is None:
            out = partial(record, self.panel, action("out", me))
            button = Button("out", page("i-am-out"), out, strong=True)
            return Hand(stage, (Group("out", (night.games_started,), (button,)),))
        if game.turn != me.id:
            return Hand(replace(stage, mood="calm"))
        # Every play takes cards from a hand, and every pass moves the turn or clears the trick.
        moment = (night.games_started, sum(game.hands.values()), int(game.trick is None))
        if game.trick:
            groups = self._follow(game, game.trick, me, moment)
            return Hand(replace(stage, headline=page("your-turn")), groups)
        detail = page("lead-detail") if game.under_way else stage.detail
        return Hand(Stage(page("your-lead"), detail, mood="yours"), self._lead(game, me, moment))

    def _follow(self, game: Game, trick: Trick, me: Player, moment: Moment) -> tuple[Group, ...]:
        enough = game.hands[me.id] >= trick.size
        pad = tuple(
            self._play(me, rank, 1 if rank == TWO else trick.size)
            for rank in (RANKS[RANKS.index(trick.rank) :] if enough else (TWO,))
        )
        pass_ = Button("pass", page("pass"), partial(record, self.panel, action("pass", me)))
        return Group("plays", moment, pad, columns=5), Group("pass", moment, (pass_,))

    def _lead(self, game: Game, me: Player, moment: Moment) -> tuple[Group, ...]:
        def choose(rank: str) -> None:
            self._leading = (moment, rank)

        chosen = self._leading[1] if self._leading and self._leading[0] == moment else None
        pad = tuple(
            Button(rank, card.name, partial(choose, rank), card, chosen=rank == chosen)
            for rank, card in zip(RANKS, map(board.drawn, RANKS), strict=True)
        )
        groups = [Group("ranks", moment, pad, columns=5)]
        if chosen:
            sizes = tuple(
                replace(self._play(me, chosen, size), card=None, label=page("times", n=size))
                for size in range(1, min(OF_A_RANK, game.hands[me.id]) + 1)
            )
            title = page("how-many-cards", cards=term(f"ranks-{chosen}"))
            groups.append(Group("plays", moment, sizes, title, columns=OF_A_RANK))
        return tuple(groups)

    def _play(self, me: Player, rank: str, size: int) -> Button:
        do = partial(record, self.panel, action("play", me, *[rank] * size))
        return Button(f"{size} {rank}", set_of(size, rank), do, board.drawn(rank))
