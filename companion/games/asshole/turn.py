"""Asshole at the live table: which phase a game is in, and what rank allows at any time."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.base.words import Player
from companion.engine.action import Action, action
from companion.engine.history import Entry
from companion.games.asshole import commentary
from companion.games.asshole.rules import RULES
from companion.games.asshole.rules.cards import OF_A_RANK, RANKS, TWO
from companion.games.asshole.rules.state import CUSTOMS, Asshole, Game
from companion.live.commands import Accuse, Command, LiveCommand, Source
from companion.live.phase import Phase, Summary
from companion.live.turn import TurnContext, TurnModel

BROKE = "broke"

_ONE_BREACH_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class ChooseRank(LiveCommand):
    """The rank of a lead, before how many."""

    rank: str


class GoingOut(Phase):
    """The plays are not refereed, and the box is told only who goes out."""

    def __init__(self, table: TurnContext) -> None:
        self._table = table

    def legal_commands(self, player: Player) -> Iterator[Command]:
        if player.id in self._table.night.state(RULES).playing.hands:
            yield action("out", player)


class Playing(Phase):
    """One player's turn in a refereed game."""

    def __init__(self, table: TurnContext, undone: tuple[str, ...] = ()) -> None:
        self.undone = undone
        """The cards of a play that was just taken back."""
        self.chosen_rank: str | None = None
        self._table = table

    @property
    def game(self) -> Game:
        return self._table.night.state(RULES).playing

    @property
    def player(self) -> Player:
        assert self.game.turn is not None
        return self._table.night.table.player(self.game.turn)

    def play(self, rank: str, size: int) -> Action:
        return action("play", self.player, *[rank] * size)

    def follow(self, rank: str) -> Action:
        """What a rank means on the cards to beat: as many as there are, or one 2."""
        trick = self.game.trick
        return self.play(rank, trick.size if trick and rank != TWO else 1)

    def legal_commands(self, player: Player) -> Iterator[Command]:
        if player != self.player:
            return
        if self.game.trick:
            plays = [action("pass", player), *map(self.follow, RANKS)]
        else:
            yield from map(ChooseRank, RANKS)
            rank = self.chosen_rank
            plays = [self.play(rank, size) for size in range(1, OF_A_RANK + 1)] if rank else []
        yield from (play for play in plays if not self._table.objection(play))

    def handle(self, command: LiveCommand) -> None:
        if isinstance(command, ChooseRank):
            self.chosen_rank = command.rank
        else:
            super().handle(command)


class GameOver(Summary):
    def __init__(self, table: TurnContext) -> None:
        super().__init__(table.loop.now())
        self._table = table

    def legal_commands(self, player: Player) -> Iterator[Command]:
        night = self._table.night
        starter = next(iter(night.state(RULES).ranks), night.table.dealer)
        if player.id == starter and not self._table.objection(night.another_game):
            yield night.another_game


class AssholeTurn(TurnModel[Asshole]):
    rules = RULES

    def reset(self) -> None:
        super().reset()
        self._undone: tuple[str, ...] = ()
        self._called: dict[int, Source] = {}
        """Who has only just been called for breaking a decree, and from where."""

    @property
    def phase(self) -> Phase:
        table, game, started = self.table, self.state.game, self.table.night.games_started
        if game is None:
            return self.keep((GameOver, started), lambda: GameOver(table))
        if game.turn is None:
            return self.keep((GoingOut, started), lambda: GoingOut(table))
        moment = (Playing, started, game.turn, game.trick, sum(game.seen.values()))
        return self.keep(moment, lambda: Playing(table, self._undone))

    @property
    def called(self) -> set[int]:
        return set(self._called)

    def below(self, who: int) -> tuple[int, ...]:
        """A11: those whom this player may give a drink."""
        ranks = self.state.ranks
        return ranks[ranks.index(who) + 1 :] if who in ranks else ()

    def legal_commands(self, player: Player, *, playing: bool) -> Iterator[Command]:
        """The ranks hold through other games. The President may also make any `decree`."""
        state, seats = self.state, self.table.night.table
        yield from (action("drink", player, each) for each in seats.each(self.below(player.id)))
        if playing and state.ranks:
            yield from (Accuse(BROKE, (who,)) for who in seats.ids if who != player.id)
        if state.ranks[:1] == (player.id,):
            yield from (action("repeal", text) for text in state.decrees)
            if state.game and not state.game.under_way:
                yield from (action("veto", c) for c in CUSTOMS if c in state.game.opening.customs)

    def accuse(self, call: Accuse) -> None:
        """Two calls at the dome are two breaches, since whoever makes the second saw the first."""
        source, seats = self.table.source, self.table.night.table
        sources = {who: {self._called[who], source} for who in call.who if who in self._called}
        accused = [who for who in call.who if sources.get(who, {Source.KEYS}) == {Source.KEYS}]
        for who in accused:
            self.table.carry_out(action(BROKE, seats.player(who)))
            self._note_call(who, source)
        if not accused:
            self.already_called(call)

    def recorded(self, entry: Entry, before: Asshole) -> None:
        self._undone = ()
        commentary.announce(self.table.announcer, entry, before, self.state)

    def undone(self, entry: Entry) -> None:
        self._undone = entry.action.words[1:] if entry.action.verb == "play" else ()
        self._called = {}
        if self._kept and isinstance(playing := self._kept[1], Playing):
            playing.chosen_rank = None

    def _note_call(self, who: int, source: Source) -> None:
        called = self._called
        called[who] = source
        self.table.later(_ONE_BREACH_SECONDS, lambda: called.pop(who, None))
