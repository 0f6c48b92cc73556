"""Ocho Rojo at the live table: which phase a round is in."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping

from companion.base.draft import Draft
from companion.base.words import Player
from companion.engine.action import Action, Refusal, action
from companion.engine.history import Entry
from companion.engine.night import Outcome
from companion.games.ocho_rojo import commentary
from companion.games.ocho_rojo.lazy_calls import LazyCalls
from companion.games.ocho_rojo.lesson import OchoRojoTeacher
from companion.games.ocho_rojo.phases import (
    CardsOut,
    Choices,
    CorrectCard,
    EnterTurn,
    Finishing,
    Flipping,
    Laid,
    LayCard,
    ReplaceCard,
    RoundOver,
    Spending,
    Splitting,
    TurnVerdict,
    laid_again,
)
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import LIVE
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.games.ocho_rojo.rules.state import OchoRojo, Round
from companion.live.commands import Accuse, Command, LiveCommand
from companion.live.counts import Seconds
from companion.live.phase import Phase
from companion.live.turn import TurnModel

_FLIPS_KEPT = 20
_CLOSE_ON_PURPOSE = ("count", "end", "game", "flip")
_OF_A_TURN = ("flip", "token", "give", "count", "shot", "finished", "penalty", "tcb")


class OchoRojoTurn(TurnModel[OchoRojo]):
    rules = RULES
    teacher = OchoRojoTeacher()
    can_be_retracted = ("token",)

    def reset(self) -> None:
        super().reset()
        self._choices = Choices()
        self._flipping = Flipping(self.table)
        self._entered: OrderedDict[int, Draft[Laid]] = OrderedDict()
        """The presses behind the latest flips, by line, so that an undo can lay them out again."""
        self.lazy_calls = LazyCalls(self.table)

    @property
    def round(self) -> Round:
        return self.state.latest

    @property
    def seconds(self) -> Seconds:
        """What the open turn's count would be."""
        owed = self.round.turn.owed
        return self.state.capped(owed) if owed else {}

    @property
    def laid_cards(self) -> Mapping[int, str]:
        """Those of a turn that has not been entered."""
        return self._flipping.cards

    @property
    def before_the_first_card(self) -> bool:
        return not (self.round.turns or self.round.over)

    @property
    def phase(self) -> Phase:
        table, choices, round, seconds = self.table, self._choices, self.round, self.seconds
        moment = (table.night.games_started, round.turns, table.night.table.ids)
        if round.over:
            return self.keep((RoundOver, moment[0]), lambda: RoundOver(table))
        if not (choices.over and seconds):
            if round.turn.unshared:
                return self.keep((Splitting, moment), lambda: Splitting(table, choices))
            if round.spenders:
                asked = (Spending, moment, round.spenders)
                return self.keep(asked, lambda: Spending(table, choices))
        if seconds:
            verdict = (TurnVerdict, moment, *seconds.items())
            return self.keep(verdict, lambda: TurnVerdict(table, choices, seconds))
        if round.turn.to_finish:
            return self.keep((Finishing, moment), lambda: Finishing(table))
        if round.turns >= round.last_turn and self._flipping.laid.blank:
            return self.keep((CardsOut, moment), lambda: CardsOut(table, self._flipping))
        return self.keep(self._flipping, lambda: self._flipping)

    def legal_commands(self, player: Player, *, playing: bool) -> Iterator[Command]:
        if not playing:
            return
        round = self.round
        yield from (Accuse(LAZY, (who,)) for who in self.lazy_calls.suspects - {player.id})
        if not round.over and player.id not in round.excused:
            yield action("tcb", player)
        if not round.over and not self.table.night.objection(step := self.away_or_back(player)):
            yield step

    def away_or_back(self, player: Player) -> Action:
        return action("back" if player.id in self.round.away else "away", player)

    def recorded(self, entry: Entry, before: OchoRojo) -> None:
        if entry.action.verb == "flip":
            self._entered[entry.line] = self._flipping.laid
            if len(self._entered) > _FLIPS_KEPT:
                self._entered.popitem(last=False)
        if entry.action.verb in ("flip", "game", "end"):
            self._flipping, self._choices.over = Flipping(self.table), False
        self._choices.undone = ()
        counting = self.table.counts.running is not None
        commentary.announce(self.table.announcer, entry, before, self.state, counting=counting)

    def undone(self, entry: Entry) -> None:
        verb, choices = entry.action.verb, self._choices
        if verb in ("flip", "token", "give", "game") or (verb == "count" and not self.seconds):
            choices.over = False
        if verb == "flip":
            laid = self._entered.pop(entry.line, None)
            laid = laid or laid_again(self.table.night.table, entry.action.words)
            self._flipping = Flipping(self.table, laid)
        elif verb == "game":
            self._flipping = Flipping(self.table)
        give = entry.events[-1] if verb == "give" else None
        choices.undone = ((give.who[0], give.amounts[0]),) if give else ()
        choices.undone_were_even = False
        self.forget_phase()

    def must_wait(self, action: Action, outcome: Outcome) -> bool:
        turn = self.round.turn
        if action.verb in _CLOSE_ON_PURPOSE or not (turn.open and (turn.unshared or self.seconds)):
            return False
        after = outcome.night.state(RULES).latest
        return not (after.turn.open or after.over)

    def takes(self, command: LiveCommand) -> bool:
        return isinstance(command, CorrectCard | ReplaceCard)

    def handle(self, command: LiveCommand) -> None:
        if isinstance(command, ReplaceCard):
            self._replace_card(command)
            return
        if not isinstance(self.table.phase, Flipping | CardsOut):
            self._take_back_the_turn()
        self._flipping.handle(command)

    def accuse(self, call: Accuse) -> None:
        if call.kind == LAZY:
            self.lazy_calls.make(call, self.already_called)
        else:
            self.table.carry_out(
                action("penalty", call.kind, *self.table.night.table.each(call.who))
            )

    def _replace_card(self, change: ReplaceCard) -> None:
        entered = bool(self.round.turns) and not self.laid_cards
        if entered:
            if self.round.turn.cards.get(change.who) == change.card:
                return
            self._take_back_the_turn()
        self._flipping.handle(LayCard(change.card, change.who))
        if entered:
            self._flipping.handle(EnterTurn())

    def _take_back_the_turn(self) -> None:
        """Its flip, and all that came of it. Who has come, gone or been renamed since stays so."""
        if self.round.over or not self.round.turns:
            raise Refusal("no-open-turn")
        seats, entries = self.table.night.table, self.table.history.entries
        start = next(
            at for at in reversed(range(len(entries))) if entries[at].action.verb == "flip"
        )
        cards = entries[start].night.state(RULES).latest.turn.cards
        for who in (who for who, card in cards.items() if card in LIVE):
            if who not in seats.ids or who in self.round.away:  # their card could not be laid again
                raise Refusal("gone-since", name=seats.player(who))
        self.table.editor.take_out([e for e in entries[start:] if e.action.verb in _OF_A_TURN])
