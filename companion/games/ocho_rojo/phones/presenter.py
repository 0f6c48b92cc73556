"""What each player can do in a round."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from companion.base.words import Player, show
from companion.engine.action import action
from companion.games.ocho_rojo.keypad.endings import Finish, RoundOver
from companion.games.ocho_rojo.keypad.flip import CardsOut, Flip
from companion.games.ocho_rojo.keypad.host import OchoRojoHost
from companion.games.ocho_rojo.keypad.split import Split
from companion.games.ocho_rojo.keypad.tokens import Tokens
from companion.games.ocho_rojo.phones import board
from companion.games.ocho_rojo.phones.calls import Calls
from companion.games.ocho_rojo.phones.cards import PAD, drawn
from companion.games.ocho_rojo.rules.cards import RED_EIGHT
from companion.keypad.panel import Panel
from companion.phones.presenter import Presenter, allowed, objection, pick, record
from companion.phones.views import (
    Board,
    Button,
    Group,
    Hand,
    Moment,
    Shares,
    Stage,
    Taker,
    Words,
    page,
)


class OchoRojoPresenter(Presenter[OchoRojoHost]):
    host_type = OchoRojoHost
    private = ("limit",)

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._calls = Calls(panel)
        self._answers: dict[int, object] = {}
        """The latest question that each player has answered with no line for the record."""

    def board(self) -> Board:
        return board.board(self.host, self._answered)

    def hand(self, me: Player) -> Hand:
        hand, tokens = self._turn(me), self.host.round.tokens.get(me.id, 0)
        groups = (*hand.groups, *self._calls.offers(self.host, me, self._moment))
        return Hand(hand.stage, groups, page("tokens", n=tokens) if tokens else "")

    @property
    def _moment(self) -> Moment:
        return self.panel.night.games_started, self.host.round.turns

    @property
    def _stage(self) -> Stage:
        return board.stage(self.host, self._answered)[0]

    def _turn(self, me: Player) -> Hand:
        round = self.host.round
        match self.panel.table_screen:
            case Flip() as flip:
                return self._flip(flip, me)
            case CardsOut() as cards_out:
                stage = Stage(show("cards-out"), page("cards-out-or-tap"))
                pad = self._flip(cards_out.flip, me).groups
                return Hand(stage, (*self._for_the_dealer(me, "end-round", "end"), *pad))
            case Split() if round.turn.splitter == me.id:
                return self._split(me)
            case Tokens() if me.id in set(round.spenders) - self._answered:
                return self._token(me)
            case Finish() if me.id in set(round.turn.to_finish) - self._answered:
                return self._finish(me)
            case RoundOver():
                stage, line = self._stage, ("game", self.panel.night.mode or "")
                if reason := objection(self.panel, action(*line)):
                    return Hand(replace(stage, detail=reason))
                return Hand(stage, tuple(self._for_the_dealer(me, "deal-again", *line)))
        return Hand(replace(self._stage, mood="calm"))

    def _flip(self, flip: Flip, me: Player) -> Hand:
        cards = flip.laid.now.cards
        mine = drawn(cards.get(me.id))
        pad = tuple(
            Button(name, card.name, partial(flip.put, me.id, name), card, chosen=card == mine)
            for name, card in PAD.items()
        )
        late = tuple(player for player in self.table.players if player.id not in cards)
        turn = board.turn_number(self.host.round, entering=True)
        if me.id in cards:
            stage = Stage(turn, page("waiting-for", names=late) if late else page("all-in"))
        else:
            stage = Stage(turn, page("tap-your-card", n=len(late)), mood="yours")
        return Hand(stage, (Group("cards", self._moment, pad, columns=3),))

    def _for_the_dealer(self, me: Player, label: str, *line: str) -> Iterator[Group]:
        if me.id == self.table.dealer:
            do = partial(record, self.panel, action(*line))
            yield Group("dealer", self._moment, (Button(label, page(label), do, strong=True),))

    def _split(self, me: Player) -> Hand:
        round = self.host.round
        left, most = round.turn.unshared, round.number("max-seconds")

        def give(shares: Mapping[int, int]) -> None:
            for who, share in shares.items():
                record(self.panel, action("give", self.table.player(who), share))
            if self.host.round.turn.unshared:
                self.host.decide()

        takers = tuple(Taker(p, most - board.owed(round, p.id)) for p in self._others(me))
        controls = (
            Shares("shares", left, takers, give),
            Button("drop", page("let-off"), self._decide, confirm=page("tap-again")),
        )
        stage = Stage(page("hand-out", n=left), page("hand-out-detail"), mood="yours")
        return Hand(stage, (Group("split", (*self._moment, left), controls, columns=1),))

    def _token(self, me: Player) -> Hand:
        round = self.host.round

        def spend(victim: Player) -> None:
            record(self.panel, action("token", me, victim))

        def keep() -> None:
            if self._last_to_answer(me, round.spenders):
                self._decide()

        def owing(player: Player) -> Words:
            seconds = board.owed(round, player.id)
            return page("seconds", n=seconds) if seconds else ""

        victims = pick(self._others(me), spend, owing)
        stage = Stage(show("token"), page("token-detail", n=round.turn.total), mood="yours")
        keeping = Group("keep", self._moment, (Button("keep", page("keep-token"), keep),))
        return Hand(stage, (Group("token", self._moment, victims), keeping))

    def _finish(self, me: Player) -> Hand:
        def finished() -> None:
            if self._last_to_answer(me, self.host.round.turn.to_finish):
                record(self.panel, action("finished"))

        buttons = [Button("finished", page("finished"), finished, strong=True)]
        if allowed(self.panel, shot := action("shot", me)):
            buttons.append(Button("shot", page("shot"), partial(record, self.panel, shot)))
        stage = Stage(page("finish-yours"), page("no-hurry"), (PAD[RED_EIGHT],), mood="alarm")
        return Hand(stage, (Group("finish", self._moment, tuple(buttons), columns=1),))

    def _decide(self) -> None:
        self.panel.interrupt()
        self.host.decide()

    @property
    def _question(self) -> object:
        """Holders are asked anew with each new screen, so a victim can hit back, and UNDO works."""
        screen = self.panel.table_screen
        return (
            screen if isinstance(screen, Tokens) else (self._moment, self.host.round.turn.to_finish)
        )

    @property
    def _answered(self) -> set[int]:
        question = self._question
        return {who for who, answer in self._answers.items() if answer == question}

    def _last_to_answer(self, me: Player, asked: tuple[int, ...]) -> bool:
        self._answers[me.id] = self._question
        return self._answered.issuperset(asked)

    def _others(self, me: Player) -> list[Player]:
        return [player for player in self.table.players if player.id != me.id]
