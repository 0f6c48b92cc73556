"""Ocho Rojo at the live table: which phase a round is in, and the calls."""

from collections import OrderedDict
from collections.abc import Iterator

from companion.base.draft import Draft
from companion.base.words import Player
from companion.engine.action import Action, Refusal, action
from companion.engine.history import Entry
from companion.engine.night import Night, Outcome
from companion.games.ocho_rojo import commentary
from companion.games.ocho_rojo.phases import (
    CardsOut,
    Choices,
    Finishing,
    Flipping,
    Laid,
    RoundOver,
    Spending,
    Splitting,
    TurnVerdict,
    laid_again,
)
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.games.ocho_rojo.rules.state import OchoRojo, Round
from companion.live.commands import Accuse, Command
from companion.live.counts import Seconds
from companion.live.phase import Phase
from companion.live.turn import TurnModel

_FLIPS_KEPT = 20
_CLOSE_ON_PURPOSE = ("count", "end", "game", "flip")


class OchoRojoTurn(TurnModel[OchoRojo]):
    rules = RULES

    def reset(self) -> None:
        super().reset()
        self._choices = Choices()
        self._flipping = Flipping(self.table)
        self._entered: OrderedDict[int, Draft[Laid]] = OrderedDict()
        """The presses behind the latest flips, by line, so that an undo can lay them out again."""
        self._callable: tuple[Night, set[int]] | None = None

    @property
    def round(self) -> Round:
        return self.state.latest

    @property
    def seconds(self) -> Seconds:
        """What the open turn's count would be."""
        return self.state.capped(self.round.turn.owed)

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
        yield from (Accuse(LAZY, (who,)) for who in self._suspects() if who != player.id)
        if not self.round.over and player.id not in self.round.turn.excused:
            yield action("tcb", player)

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

    @property
    def called_lazy(self) -> set[int]:
        """Those whose penalty for the latest count is still to come."""
        waiting = self.table.counts.waiting
        return {who for count in waiting if count.reason == LAZY for who in count.seconds}

    def accuse(self, call: Accuse) -> None:
        if call.kind == LAZY and self.round.turn.open:  # the call would close the turn
            raise Refusal("too-late")
        called = self.called_lazy if call.kind == LAZY else set()
        if accused := self.table.night.table.each(who for who in call.who if who not in called):
            self.table.carry_out(action("penalty", call.kind, *accused))
        else:
            self.already_called(call)

    def _suspects(self) -> set[int]:
        """Who should have counted in the latest count. Those who have been called stay among them.

        The rules go by the latest count to be called for, which may be a penalty's, still to come.
        """
        night, counts = self.table.night, self.table.counts
        if self.round.turn.open:
            return set()
        if self._callable is None or self._callable[0] is not night:  # once for all the phones
            calls = {player.id: action("penalty", LAZY, player) for player in night.table.players}
            allowed = {who for who, call in calls.items() if not self.table.objection(call)}
            self._callable = (night, allowed)
        heard = counts.heard if counts.running or counts.waiting else None
        suspects = (self._callable[1] | self.called_lazy).intersection(night.table.ids)
        return suspects.difference(heard.seconds if heard else ())
