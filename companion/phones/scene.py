"""The table as it stands: the game's own views, with what every game shares laid over them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.base.words import Player, show, term
from companion.keypad.panel import Panel
from companion.keypad.screens.call import Call
from companion.keypad.screens.setup import Offer
from companion.phones import counting
from companion.phones.arrival import Arrival
from companion.phones.phone import Phone
from companion.phones.presenter import Presenter
from companion.phones.seating import Seating
from companion.phones.views import Board, Hand, Place, Stage, Words, page


class Scene:
    def __init__(
        self, panel: Panel, seating: Seating, presenters: Sequence[type[Presenter[Any]]]
    ) -> None:
        self._panel = panel
        self._seating = seating
        self._arrival = Arrival(panel, seating)
        self._presenters = [make(panel) for make in presenters]

    @property
    def status(self) -> Words:
        """What is going on at the box, though never what is on a page of its menu."""
        overlays = self._panel.overlays
        if overlays and isinstance(overlays[-1], Call):
            return page("call", what=overlays[-1].title())
        return page("menu-open") if overlays and not self._panel.setup else ""

    def board(self) -> Board:
        panel, playing = self._panel, self._playing
        if panel.setup and not isinstance(panel.setup, Offer):
            return Board(self._waiting(), title=show("product"))
        if playing:
            board = counting.over_board(playing.board(), panel.table_screen)
            board = replace(board, title=term(panel.night.mode or ""))
        else:
            places = tuple(map(Place, panel.night.table.players))
            board = Board(self._waiting(), places, show("product"))
        taken = self._seating.taken
        return replace(
            board,
            places=tuple(replace(place, phone=place.player.id in taken) for place in board.places),
            rolls=tuple(roll for presenter in self._presenters for roll in presenter.rolls()),
            status=self.status,
        )

    def hand(self, phone: Phone) -> Hand:
        panel, playing = self._panel, self._playing
        me = self._seating.player(phone.name, panel.night.table)
        if panel.setup:
            return Hand(self._waiting())
        if me is None:
            return self._arrival.seats(phone)
        if phone.naming:
            return self._arrival.naming(phone, me)
        hand = self._game_hand(playing, me) if playing else Hand(self._waiting())
        return replace(hand, groups=(*hand.groups, self._arrival.extras(phone, me)))

    @property
    def _playing(self) -> Presenter[Any] | None:
        host = self._panel.host
        return next((each for each in self._presenters if each.host is host), None)

    def _game_hand(self, playing: Presenter[Any], me: Player) -> Hand:
        hand = counting.over_hand(playing.hand(me), self._panel.table_screen, me)
        others = (each for each in self._presenters if each is not playing)
        offers = (group for each in others for group in each.standing_offers(me))
        return replace(hand, groups=(*hand.groups, *offers))

    def _waiting(self) -> Stage:
        setup = self._panel.setup
        key = "resume" if isinstance(setup, Offer) else "set-up" if setup else "choose-game"
        return Stage(page(key), page(f"{key}-detail"))
