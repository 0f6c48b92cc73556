"""A night: the table, and the games that are strung together at it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, cast

from companion.core import grammar
from companion.core.action import Action, Event, GameIsOver, Refusal
from companion.core.keys import SEATS
from companion.core.rules import Rules, S, Step, Verb
from companion.core.seats import Seats, colour_button
from companion.core.text import keyword
from companion.core.words import Player, Text

_buttons = grammar.several(
    grammar.number("A button", SEATS[0], SEATS[-1]), len(SEATS), "There are only 10 buttons."
)


class Rulebook:
    """The games that can be played, and between them every kind of line."""

    def __init__(self, games: Sequence[Rules[Any]]) -> None:
        self.games = tuple(games)
        self.modes = {mode.name: mode for game in games for mode in game.modes}
        self.house_rules = {rule.name: rule for game in games for rule in game.house_rules}
        self.tallied = tuple(kind for game in games for kind in game.tallied)
        self.private = frozenset(verb for game in games for verb in game.private)
        self._game_of_mode = {mode.name: game for game in games for mode in game.modes}
        self._rule_name = grammar.choice("house rule", self.house_rules)
        shared: tuple[Verb[Any], ...] = (
            Verb("players NAME...", (grammar.names,), _Draft.players),
            Verb("dealer NAME", (grammar.name,), _Draft.dealer),
            Verb("rule NAME VALUE", (self._rule_and_value,), _Draft.rule),
            Verb("game GAME", (grammar.choice("game", self.modes),), _Draft.game),
            Verb("join NAME", (grammar.name,), _Draft.join),
            Verb("leave NAME", (grammar.name,), _Draft.leave),
            Verb("seats NAME...", (grammar.names,), _Draft.seats),
            Verb("buttons NUMBER...", (_buttons,), _Draft.buttons),
            Verb("rename NAME NEW-NAME", (grammar.name, grammar.name), _Draft.rename),
        )
        self._shared = {verb.name: verb for verb in shared}
        self._own = {game: {verb.name: verb for verb in game.verbs} for game in games}
        self.verbs = tuple(dict.fromkeys(chain(self._shared, *self._own.values())))
        """The first word of every kind of line."""

    def game_of(self, mode: str) -> Rules[Any]:
        return self._game_of_mode[mode]

    def verb(self, name: str, mode: str | None) -> tuple[Verb[Any], Rules[Any] | None]:
        """What a verb means while this mode is played, and whose it is, if it is a game's.

        The game in hand comes first. Another game's verb may still apply, as one that spends a
        rank does, or else that game gives the reason for refusing it.
        """
        if name in self._shared:
            return self._shared[name], None
        if mode and name in self._own[game := self._game_of_mode[mode]]:
            return self._own[game][name], game
        return next((own[name], game) for game, own in self._own.items() if name in own)

    def empty_night(self) -> Night:
        house = {name: rule.default for name, rule in self.house_rules.items()}
        return Night(self, Seats(), house, {game: game.initial for game in self.games})

    def _rule_and_value(self, words: grammar.Words) -> list[str]:
        (name,) = self._rule_name(words)
        rule, value = self.house_rules[name], grammar.take(words)
        if words and keyword(f"{value} {words[0]}") in rule.allowed:  # "dealer left"
            value += f" {words.popleft()}"
        return [name, rule.read(value)]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an action led to."""

    night: Night
    events: tuple[Event, ...] = ()
    warnings: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Night:
    """The table, the house rules and every game's state, as they stand after some action."""

    book: Rulebook = field(repr=False)
    seats: Seats
    house: Mapping[str, str]
    """The house rules for the next game to start."""
    states: Mapping[Rules[Any], object]
    mode: str | None = None
    """The latest game to have been started."""
    games_started: int = 0

    @property
    def begun(self) -> bool:
        return self.seats.knows(0)

    @property
    def another_game(self) -> Action:
        """The line that deals the latest game again."""
        return Action("game", (self.mode or "",))

    def state(self, game: Rules[S]) -> S:
        return cast(S, self.states[game])

    def apply(self, action: Action, *, stored: bool = False) -> Outcome:
        """What the action leads to. Raises `Refusal` if it breaks a rule.

        The names in a `stored` action stand, however many or alike they are.
        """
        if self.begun == (action.verb == "players"):
            raise Refusal("players-again" if self.begun else "players-first")
        draft = _Draft(self, stored=stored)
        draft.before(action)
        try:
            draft.play(action, self.mode)
        except GameIsOver as over:
            try:
                draft.play(action, None)
            except Refusal:
                raise over from None
        return draft.outcome()

    def objection(self, action: Action) -> Text | None:
        """Why the action would be refused, if it would."""
        try:
            self.apply(action)
        except Refusal as refusal:
            return refusal.reason
        return None

    def close(self) -> Outcome:
        """What the end of the record implies."""
        draft = _Draft(self)
        draft.before(None)
        return draft.outcome()


class _Draft:
    """The next night while it is being worked out, with the lines that belong to no one game."""

    def __init__(self, night: Night, *, stored: bool = False) -> None:
        self.night = night
        self.stored = stored
        self.step = Step(night.seats, night.house)
        self.states = dict(night.states)

    def each_game(self, change: Callable[[Rules[Any], Any], object]) -> None:
        self.states = {game: change(game, state) for game, state in self.states.items()}

    def before(self, action: Action | None) -> None:
        for game, state in self.night.states.items():
            self.states[game] = game.before(state, self.step, action)

    def play(self, action: Action, mode: str | None) -> None:
        verb, owner = self.night.book.verb(action.verb, mode)
        if owner:
            self.states[owner] = verb.play(self.states[owner], self.step, *action.words)
        else:
            verb.play(self, *action.words)
        for game, state in self.states.items():
            game.after(state, self.step)

    def outcome(self) -> Outcome:
        step = self.step
        for who in step.leavers:
            self._unseat(who)
        night = replace(self.night, seats=step.seats, house=step.house, states=self.states)
        return Outcome(night, tuple(step.events), tuple(step.warnings))

    def players(self, *names: str) -> None:
        if len(names) < 2:
            raise Refusal("too-few-players")
        for name in names:
            self._check_name(name)
            self.step.seats = self.step.seats.with_newcomer(name, named=not colour_button(name))
        self.step.seats = replace(self.step.seats, chosen_dealer=self.step.seats.ids[-1])
        self.step.happen("players", self.step.seats.ids)

    def dealer(self, name: str) -> None:
        who = self.step.seats.seated(name).id
        self.step.seats = replace(self.step.seats, chosen_dealer=who)
        self.step.happen("dealer", [who])

    def rule(self, name: str, value: str) -> None:
        self.step.house = {**self.step.house, name: value}
        self.step.happen("rule", note=f"{name} {value}")

    def game(self, name: str) -> None:
        game = self.night.book.game_of(name)
        game.check_size(self.night.book.modes[name], len(self.step.seats.players), self.step.house)
        self.each_game(lambda game, state: game.stop(state, self.step))
        self.step.happen("game", note=name)
        self.states[game] = game.start(self.states[game], self.step, name)
        self.night = replace(self.night, mode=name, games_started=self.night.games_started + 1)

    def join(self, name: str) -> None:
        self._check_name(name)
        by_colour = colour_button(name) == self.step.seats.next_seat
        self.step.seats = self.step.seats.with_newcomer(name, named=not by_colour)
        who = self.step.seats.ids[-1]
        self.step.happen("joined", [who])
        self.each_game(lambda game, state: game.joined(state, self.step, who))

    def leave(self, name: str) -> None:
        self.step.leavers.append(self.step.seats.seated(name).id)

    def seats(self, *names: str) -> None:
        before = self.step.seats
        self.step.seats = seats = before.reseated(before.everyone_once(names))
        self.step.happen("seats", seats.ids)
        self.each_game(lambda game, state: game.reseated(state, self.step))

    def buttons(self, *numbers: str) -> None:
        self.step.seats = seats = self.step.seats.with_buttons([int(n) for n in numbers])
        self.step.happen("buttons", seats.ids, map(int, numbers), note=", ".join(numbers))

    def rename(self, name: str, new_name: str) -> None:
        player = self.step.seats.seated(name)
        self._check_name(new_name, player)
        self.step.seats = self.step.seats.renamed(player, new_name)
        self.step.happen("renamed", [player.id], note=player.name)

    def _check_name(self, name: str, owner: Player | None = None) -> None:
        if not self.stored:
            self.step.seats.check_name(name, owner)

    def _unseat(self, who: int) -> None:
        self.step.seats = self.step.seats.without(who)
        self.step.happen("left", [who])
        self.each_game(lambda game, state: game.left(state, self.step, who))
