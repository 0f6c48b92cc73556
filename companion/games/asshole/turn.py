"""Asshole at the live table: which phase a game is in, and what rank allows at any time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.base.words import Player, Text, say, why
from companion.engine.action import Action, Event, action
from companion.engine.history import Entry
from companion.games.asshole import commentary
from companion.games.asshole.lesson import AssholeTeacher
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.cards import TWO, Group
from companion.games.asshole.rules.plays import Kind, legal_plays
from companion.games.asshole.rules.state import CUSTOMS, PLAYERS, Asshole, Game, table_sizes
from companion.live.commands import Accuse, Command, LiveCommand, Source
from companion.live.phase import Phase, Summary
from companion.live.turn import TurnContext, TurnModel

BROKE = "broke"
SECOND_DECK = action("rule", "decks", "2")
MOST_DRINKS = 10

_ONE_BREACH_SECONDS = 5.0
_SOCIAL_SECONDS = 3.0


def drink(giver: Player, victim: Player, drinks: int) -> Action:
    return action("drink", giver, victim, *([drinks] if drinks > 1 else []))


@dataclass(frozen=True, slots=True)
class ChooseRank(LiveCommand):
    """The rank of a play from this player's phone and its wild 2s, before how many cards."""

    who: int
    rank: str | None
    """None takes the choice back."""
    wild: int = 0


@dataclass(frozen=True, slots=True)
class ChooseDrinks(LiveCommand):
    """How many drinks this player's phone gives at the next tap."""

    who: int
    drinks: int


class GoingOut(Phase):
    """The plays are not refereed, and the box is told only who goes out."""

    def __init__(self, table: TurnContext) -> None:
        self._table = table

    def legal_commands(self, player: Player) -> Iterator[Command]:
        if player.id in self._table.night.state(RULES).playing.hands:
            yield action("out", player)


class Playing(Phase):
    """One turn in a refereed game. A first lead may be anyone's, and so may a completion."""

    def __init__(self, table: TurnContext, undone: tuple[str, ...] = ()) -> None:
        self.undone = undone
        """The cards of a play that was just taken back."""
        self.chosen: dict[int, ChooseRank] = {}
        self._table = table
        self._plays: tuple[Game, dict[int, dict[Group, Kind]]] = (self.game, {})

    @property
    def game(self) -> Game:
        return self._table.night.state(RULES).playing

    @property
    def player(self) -> Player | None:
        """Whose turn it is. None before a first lead that is anyone's."""
        turn = self.game.turn
        return None if turn is None else self._table.night.table.player(turn)

    def is_due(self, player: Player) -> bool:
        return self.game.turn in (None, player.id)

    def plays(self, player: Player) -> Mapping[Group, Kind]:
        """All that the player may play now. Every key and every page asks, so it is kept."""
        if self._plays[0] is not self.game:
            self._plays = (self.game, {})
        game, known = self._plays
        if player.id not in known:
            known[player.id] = legal_plays(game, self._table.night.table, player)
        return known[player.id]

    def play(self, player: Player, group: Group) -> Action:
        return action("play", player, *group.cards)

    def follow(self, rank: str) -> Group:
        """What a rank means on the cards to beat: as many as there are, or one 2."""
        trick = self.game.trick
        return Group(rank, trick.size if trick and rank != TWO else 1)

    def legal_commands(self, player: Player) -> Iterator[Command]:
        plays = self.plays(player)
        yield from (self.play(player, group) for group in plays)
        if self.is_due(player):
            yield from (ChooseRank(player.id, *each) for each in {(g.rank, g.wild) for g in plays})
            if self.game.trick:
                yield from (action("pass", player), ChooseRank(player.id, None))

    def handle(self, command: LiveCommand) -> None:
        if isinstance(command, ChooseRank):
            self.chosen[command.who] = command
        else:
            super().handle(command)


class GameOver(Summary):
    def __init__(self, table: TurnContext) -> None:
        super().__init__(table.loop.now())
        self._table = table

    def legal_commands(self, player: Player) -> Iterator[Command]:
        """The next game, or else the second deck that it needs."""
        night = self._table.night
        if player.id == next(iter(night.state(RULES).ranks), night.table.dealer):
            if not night.objection(night.another_game):
                yield night.another_game
            elif len(night.table.players) > PLAYERS[-1]:
                yield SECOND_DECK


class AssholeTurn(TurnModel[Asshole]):
    rules = RULES
    teacher = AssholeTeacher()
    can_be_retracted = ("out", "veto")

    def reset(self) -> None:
        super().reset()
        self._undone: tuple[str, ...] = ()
        self._social: Entry | None = None
        self._house_told: tuple[Text, ...] = ()
        self._drinks: dict[int, int] = {}
        self._called: dict[int, Source] = {}
        """Who has only just been called for breaking a decree, and from where."""

    @property
    def phase(self) -> Phase:
        table, game, started = self.table, self.state.game, self.table.night.games_started
        if game is None:
            return self.keep((GameOver, started), lambda: GameOver(table))
        if not game.refereed:
            return self.keep((GoingOut, started), lambda: GoingOut(table))
        moment = (Playing, started, game.turn, game.trick, sum(game.seen.values()))
        return self.keep(moment, lambda: Playing(table, self._undone))

    @property
    def before_the_first_card(self) -> bool:
        return self.state.game is not None and not self.state.game.under_way

    @property
    def sit_by_rank(self) -> Action | None:
        """The line that puts the President in the first chair, unless everyone sits so already."""
        ranks, seats = self.state.ranks, self.table.night.table
        return action("seats", *seats.each(ranks)) if ranks and ranks != seats.ids else None

    @property
    def social(self) -> bool:
        """Whether 4s have only just been played, so that the whole table is drinking."""
        return self._social is not None

    @property
    def called(self) -> set[int]:
        return set(self._called)

    def below(self, who: int) -> tuple[int, ...]:
        """A11: those whom this player may give a drink."""
        ranks = self.state.ranks
        return ranks[ranks.index(who) + 1 :] if who in ranks else ()

    def drinks_at_once(self, who: int) -> int:
        return self._drinks.get(who, 1)

    def takes(self, command: LiveCommand) -> bool:
        return isinstance(command, ChooseDrinks)

    def handle(self, command: LiveCommand) -> None:
        assert isinstance(command, ChooseDrinks)
        self._drinks[command.who] = command.drinks

    def loss(self, action: Action, seats: int) -> Text | None:
        """A14. A first game that is under way has a ladder to come."""
        state, night = self.state, self.table.night
        has_a_ladder = state.ranks or (
            state.game and state.game.under_way and action.verb == "join"
        )
        too_many = action.verb == "join" and seats not in table_sizes(night.house, state.house)
        return why("ladder-lost") if has_a_ladder and (seats < PLAYERS[0] or too_many) else None

    def instead_of(self, event: Event) -> Text | None:
        ranked = self.state.ranks or self.state.game
        if event.kind == "joined" and self.state.ranks:  # whoever was last no longer is
            player = self.table.night.table.player(event.who[0])
            return say("joined-at-the-bottom", name=player, title=title_of("Asshole"))
        if event.kind == "dealer" and ranked and self.table.night.house["asshole-deals"] == "on":
            player = self.table.night.table.player(event.who[0])
            return say("dealer-after-the-last", name=player, title=title_of("Asshole"))
        return None

    def legal_commands(self, player: Player, *, playing: bool) -> Iterator[Command]:
        """The ranks hold through other games. The President may also make any `decree`."""
        state, seats = self.state, self.table.night.table
        drinks = self.drinks_at_once(player.id)
        yield from (drink(player, each, drinks) for each in seats.each(self.below(player.id)))
        if playing and state.ranks:
            yield from (Accuse(BROKE, (who,)) for who in seats.ids if who != player.id)
        if state.ranks[:1] == (player.id,):
            if playing and not (state.game and state.game.under_way) and self.sit_by_rank:
                yield self.sit_by_rank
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
        for event in entry.events:
            if event.kind == "drink" and event.by is not None and self.table.source is Source.PHONE:
                self._drinks.pop(event.by, None)
        commentary.announce(self.table.announcer, entry, before, self.state)
        if any(event.kind == "social" for event in entry.events):
            self._start_social(entry)
        if entry.action.verb == "game" and self.state.game:
            self._tell_the_house_rules(self.state.game)

    def undone(self, entry: Entry) -> None:
        self._undone = entry.action.words[1:] if entry.action.verb == "play" else ()
        self._called, self._social = {}, None
        for sentence in commentary.drinks_owed(entry):
            self.table.announcer.owed.withdraw(sentence)
        if self._kept and isinstance(playing := self._kept[1], Playing):
            playing.chosen.clear()

    def _start_social(self, entry: Entry) -> None:
        def end() -> None:
            self._social = None if self._social is entry else self._social

        self._social = entry
        self.table.later(_SOCIAL_SECONDS, end)

    def _tell_the_house_rules(self, game: Game) -> None:
        """Once, and again only when they have changed."""
        told, self._house_told = self._house_told, commentary.house_rules(game)
        if self._house_told not in (told, ()):
            self.table.announcer.say(say("house-rules-on", rules=self._house_told))

    def _note_call(self, who: int, source: Source) -> None:
        called = self._called
        called[who] = source
        self.table.later(_ONE_BREACH_SECONDS, lambda: called.pop(who, None))
