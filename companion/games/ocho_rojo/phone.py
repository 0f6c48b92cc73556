"""Ocho Rojo on a phone: a control for each command that is legal for its player."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.base import pictures
from companion.base.words import Player, show, term
from companion.engine.action import action
from companion.engine.history import Entry
from companion.games.ocho_rojo import news, scoreboard
from companion.games.ocho_rojo.faces import FACES
from companion.games.ocho_rojo.phases import (
    CardsOut,
    FinishDrink,
    Finishing,
    Flipping,
    GoToCount,
    HandOut,
    KeepToken,
    LayCard,
    LiftCard,
    ReplaceCard,
    RoundOver,
    Spending,
    Splitting,
)
from companion.games.ocho_rojo.rules.cards import DEAD, RED_EIGHT
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.games.ocho_rojo.turn import OchoRojoTurn
from companion.live.commands import Command
from companion.phones.game_ui import Legal, PhoneUI, player_buttons
from companion.phones.host_page import Finish, HostPage, Pick, Picks
from companion.phones.news import News
from companion.phones.views import (
    Button,
    Card,
    Field,
    Group,
    Moment,
    PhoneView,
    Scoreboard,
    Shares,
    Stage,
    Taker,
    Words,
    page,
)

_AWAY = Stage(page("you-are-away"), page("away-detail"))
_FINISH = Stage(
    page("finish-yours"), page("no-hurry"), (scoreboard.CARDS[RED_EIGHT],), mood="alarm"
)


class OchoRojoPhone(PhoneUI[OchoRojoTurn]):
    def scoreboard(self) -> Scoreboard:
        return scoreboard.scoreboard(self.turn, self.table.phase, self.seats)

    def view(self, me: Player, legal: Legal) -> PhoneView:
        view, tokens = self._for_the_phase(me, legal), self.turn.round.tokens.get(me.id, 0)
        groups = (*view.groups, *self._at_any_time(me, legal))
        return PhoneView(view.stage, groups, page("tokens", n=tokens) if tokens else "")

    def card(self, picture: pictures.Card) -> Card:
        drawn = {face: scoreboard.CARDS[card] for card, face in FACES.items()}
        return drawn.get(picture, scoreboard.CARDS[DEAD])

    def instead_of_counting(self, me: Player) -> Stage | None:
        round = self.turn.round
        if me.id in round.turn.to_finish:
            return _FINISH
        if me.id in round.away:
            return _AWAY
        return Stage(page("excused")) if me.id in round.excused else None

    def news(self, entry: Entry) -> Iterator[News]:
        return news.news(entry)

    def host_pages(self) -> Iterator[HostPage]:
        if self.table.turn is self.turn and not self.turn.round.over:
            yield HostPage("card", page("host-card"), self._card_to_correct)

    def _card_to_correct(self, picks: Picks) -> Iterator[Group]:
        laid, round = self.turn.laid_cards, self.turn.round
        entering = bool(laid) or not round.turns
        cards, moment = laid or round.turn.cards, (*self._moment, entering)
        if not picks:
            players = player_buttons(
                {player: Pick((player.id,)) for player in self.seats.players},
                lambda p: scoreboard.drawn(cards[p.id]).name if p.id in cards else "",
            )
            turn = scoreboard.turn_number(round, entering=entering)
            yield Group("whose", moment, players, page("host-card-whose", turn=turn))
            return
        player = self.seats.player(picks[0])
        shown = scoreboard.drawn(cards[player.id]) if player.id in cards else None
        pad = tuple(
            Button(name, card.name, Finish((ReplaceCard(player.id, name),)), card, last=True)
            for name, card in scoreboard.CARDS.items()
        )
        pad = tuple(replace(button, chosen=button.card == shown) for button in pad)
        title = page("host-card-which", name=player)
        yield Group("which", (*moment, player.id), pad, title, columns=3)

    @property
    def _moment(self) -> Moment:
        return self.table.night.games_started, self.turn.round.turns

    def _for_the_phase(self, me: Player, legal: Legal) -> PhoneView:
        phase = self.table.phase
        if (back := action("back", me)) in legal:
            button = Button("back", page("i-am-back"), back, strong=True)
            return PhoneView(_AWAY, (Group("back", (), (button,)),))
        match phase:
            case Flipping():
                return self._flip(phase, me, legal)
            case CardsOut():
                stage = Stage(show("cards-out"), page("cards-out-or-tap"))
                ending = self._for_the_dealer("end-round", action("end"), legal)
                return PhoneView(stage, (*ending, *self._flip(phase.flipping, me, legal).groups))
            case Splitting() if GoToCount() in legal:
                return self._split(phase)
            case Spending() if KeepToken(me.id) in legal:
                return self._token(phase, me)
            case Finishing() if FinishDrink(me.id) in legal:
                return self._finish(me, legal)
        stage, _ = scoreboard.stage(self.turn.state, phase)
        if isinstance(phase, Splitting | Spending) and me.id in self.turn.round.turn.to_finish:
            return PhoneView(replace(_FINISH, footnote=stage.footnote))
        if isinstance(phase, Spending):  # its question is for somebody else
            stage = replace(stage, headline=stage.detail, detail="")
        if not isinstance(phase, RoundOver):
            return PhoneView(replace(stage, mood="calm"))
        again = self.table.night.another_game
        if objection := self.table.night.objection(again):
            stage = replace(stage, detail=objection)
        if objection or again in legal:
            stage = replace(stage, footnote="")
        return PhoneView(stage, tuple(self._for_the_dealer("deal-again", again, legal)))

    def _flip(self, flipping: Flipping, me: Player, legal: Legal) -> PhoneView:
        mine = flipping.cards.get(me.id)
        pad = tuple(
            Button(name, card.name, LayCard(name, me.id), card, chosen=name == mine)
            for name, card in scoreboard.CARDS.items()
        )
        turn = scoreboard.turn_number(flipping.round, entering=True)
        if mine:
            go = page("go-goes-on") if flipping.awaited else ""
            stage = Stage(turn, scoreboard.waiting_for(flipping), footnote=go)
        else:
            stage = Stage(turn, page("tap-your-card", n=len(flipping.awaited)), mood="yours")
        groups = [Group("cards", self._moment, pad, columns=3)]
        if (lift := LiftCard(me.id)) in legal:
            groups.insert(0, Group("lift", self._moment, (Button("lift", page("lift"), lift),)))
        return PhoneView(stage, tuple(groups))

    def _for_the_dealer(self, label: str, command: Command, legal: Legal) -> Iterator[Group]:
        if command in legal:
            yield Group("dealer", self._moment, (Button(label, page(label), command, strong=True),))

    def _split(self, split: Splitting) -> PhoneView:
        def hand_out(shares: Mapping[int, int]) -> Command:
            return HandOut(tuple(shares.items()), final=True)

        takers = tuple(Taker(player, max(0, split.room(player.id))) for player in split.takers)
        controls = (
            Shares("shares", split.left, takers, hand_out),
            Button("drop", page("let-off"), GoToCount(), confirm=page("tap-again")),
        )
        stage = Stage(page("hand-out", n=split.left), page("hand-out-detail"), mood="yours")
        return PhoneView(stage, (Group("split", (*self._moment, split.left), controls, columns=1),))

    def _token(self, spending: Spending, me: Player) -> PhoneView:
        def owing(player: Player) -> Words:
            seconds = spending.round.owed_by_the_house.get(player.id, 0)
            return page("seconds", n=seconds) if seconds else ""

        victims = player_buttons({p: action("token", me, p) for p in spending.victims(me)}, owing)
        keep = Button("keep", page("keep-token"), KeepToken(me.id))
        detail = page("token-detail", n=spending.seconds_to_move)
        groups = (Group("token", self._moment, victims), Group("keep", self._moment, (keep,)))
        return PhoneView(Stage(show("token"), detail, mood="yours"), groups)

    def _finish(self, me: Player, legal: Legal) -> PhoneView:
        buttons = [Button("finished", page("finished"), FinishDrink(me.id), strong=True)]
        if (shot := action("shot", me)) in legal:
            buttons.append(Button("shot", page("shot"), shot))
        return PhoneView(_FINISH, (Group("finish", self._moment, tuple(buttons), columns=1),))

    def _at_any_time(self, me: Player, legal: Legal) -> Iterator[Group]:
        def set_limit(typed: str) -> Command:
            return action("limit", me, typed.strip().lstrip("0") or "off")

        if suspects := self.call_buttons(LAZY, legal, self.turn.lazy_calls.called):
            count, title = self.table.counts.running, page("call-lazy", what=term(LAZY))
            counting = count is not None and me.id not in count.seconds
            counting = counting and not self.instead_of_counting(me)
            yield Group("lazy", self._moment, suspects, title, place="main" if counting else "tray")
        if (excuse := action("tcb", me)) in legal:
            button = Button("tcb", page("tcb", what=term("tcb")), excuse)
            yield Group("tcb", self._moment, (button,), place="more")
        if (away := action("away", me)) in legal:
            yield Group("away", (), (Button("away", page("step-away"), away),), place="more")
        limit = self.turn.state.limits.get(me.id)
        label = page("limit-is", n=limit) if limit else page("limit")
        field = Field("limit", label, set_limit, page("save"), 2, digits=True)
        off = (Button("off", page("limit-off"), action("limit", me, "off")),) if limit else ()
        yield Group("own", (), (field, *off), columns=1, place="more")
