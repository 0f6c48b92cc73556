"""Whole pages: the game's own views, with what every game shares laid over them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.base.words import show, term
from companion.live.table import LiveTable
from companion.phones import count, own_name, own_seat, teaching
from companion.phones.game_ui import PhoneUI
from companion.phones.host import HostPages
from companion.phones.news import UnseenNews
from companion.phones.phone import Phone
from companion.phones.views import PhonePage, PhoneView, Place, Scoreboard, Stage, Words, page


class PageBuilder:
    """Works out what the TV and each phone show of the table as it stands."""

    def __init__(self, table: LiveTable, games: Sequence[PhoneUI[Any]]) -> None:
        self._table = table
        self._games = games
        self.news = UnseenNews(table, [game.news for game in games])
        self.host = HostPages(table, games)

    def scoreboard(self) -> Scoreboard:
        board, invitation = self._board(), self._table.phones.invitation
        if invitation and (self._table.distraction.inviting or not board.places):
            return replace(board, invitation=invitation, inviting=True, status="")
        if all(place.phone for place in board.places):
            return board
        return replace(board, invitation=invitation)

    def phone_page(self, phone: Phone) -> PhonePage:
        table = self._table
        return PhonePage(
            table.phones.player(phone.name, table.night.table),
            self.phone_view(phone),
            "" if table.distraction.inviting else self._status,
            phone.ticket,
            phone.taps,
            phone.notice,
            phone.notices,
        )

    def phone_view(self, phone: Phone) -> PhoneView:
        table, playing = self._table, self._playing
        me = table.phones.player(phone.name, table.night.table)
        if table.distraction.setup:
            return PhoneView(self._waiting)
        if phone.question:
            return own_seat.loss_question(phone.question[0])
        if me is None:
            return own_seat.seat_picker(table, phone)
        if phone.name in table.phones.unnamed and own_seat.has_no_name(me):
            return own_seat.name_question(me)
        own = (
            *self.news.group(me.id),
            own_seat.seat_controls(me),
            own_name.sound_controls(table, me),
            own_seat.chair_swaps(table, me),
            *self.host.groups(phone),
        )
        if playing is None:
            return PhoneView(self._waiting, own)
        legal = table.legal_commands(me)
        view = teaching.on_a_phone(playing.view(me, legal), table, playing, phone)
        view = count.on_a_phone(view, playing, me, legal)
        others = (g for game in self._games if game is not playing for g in game.in_other_games(me))
        return replace(view, groups=(*own_seat.retraction(table, me), *view.groups, *others, *own))

    @property
    def _playing(self) -> PhoneUI[Any] | None:
        turn = self._table.turn
        return next((game for game in self._games if game.turn is turn), None)

    @property
    def _status(self) -> Words:
        """What is going on at the box, though never what is on a page of its menu."""
        distraction = self._table.distraction
        if distraction.call:
            return page("call", what=distraction.call)
        shown_here = distraction.setup or distraction.slide
        return page("menu-open") if distraction.menu and not shown_here else ""

    @property
    def _waiting(self) -> Stage:
        key = self._table.distraction.setup or "choose-game"
        return Stage(page(key), page(f"{key}-detail"))

    def _board(self) -> Scoreboard:
        table, playing = self._table, self._playing
        if table.distraction.setup == "set-up":
            return Scoreboard(self._waiting, title=show("product"))
        if playing:
            board = count.on_the_scoreboard(playing.scoreboard(), table)
            board = teaching.on_the_scoreboard(board, table, playing)
            board = replace(board, title=term(table.night.mode or ""))
        else:
            places = tuple(map(Place, table.night.table.players))
            board = Scoreboard(self._waiting, places, show("product"))
        taken = table.phones.taken
        return replace(
            board,
            places=tuple(replace(place, phone=place.player.id in taken) for place in board.places),
            lists=tuple(each for game in self._games for each in game.side_lists()),
            status=self._status,
        )
