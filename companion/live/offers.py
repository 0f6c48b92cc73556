"""All that one viewer is asked or offered: the game's own asks, and those of every game."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.words import Player, page, say, show
from companion.live import menu_players, own_seat, setup, slides
from companion.live.asks import Ask, Option
from companion.live.menu import Switches, menu
from companion.live.steps import Then
from companion.live.table import BOX, LiveTable


def offers(switches: Switches, table: LiveTable, viewer: str) -> Iterator[Ask]:
    """Of two with one slot, the first is taken."""
    yield from _on_the_box(table, switches) if viewer == BOX else _on_a_phone(table, viewer)
    if viewer in (BOX, table.phones.host) and (latest := table.to_undo):
        what, moment = latest
        undo = Option(page("undo", what=what), Then.UNDO)
        yield Ask("undo", options=[undo], moment=moment, where="menu")
    if viewer == table.phones.host and table.player(viewer):
        yield from menu_players.latecomers(table)
        yield menu(table, switches, viewer)


def _on_the_box(table: LiveTable, switches: Switches) -> Iterator[Ask]:
    if timer := table.counts.timer and table.counts.ask(None):
        yield timer  # even with no night
    if table.nights.on_offer:
        yield setup.carry_on(table)
    elif not table.night.begun:
        yield setup.new_night(table)
    elif turn := _turn(table, None):
        yield turn
        yield from _at_any_time(table, None)
    else:
        which = setup.which_game(table, show("players", n=len(table.night.seats.players)))
        yield replace(which, spoken=(say("which-game"),))
    yield menu(table, switches, BOX)
    yield from slides.on_the_box(table)


def _on_a_phone(table: LiveTable, phone: str) -> Iterator[Ask]:
    if table.nights.on_offer or not table.night.begun:
        return
    if (me := table.player(phone)) is None:
        yield from own_seat.without_a_seat(table, phone)
    else:
        yield from own_seat.with_a_seat(table, phone, me)
        yield from table.news.ask(me, table.night)
        yield from filter(None, [_turn(table, me)])
        yield from _at_any_time(table, me)
    yield from slides.on_a_phone(table)


def _turn(table: LiveTable, me: Player | None) -> Ask | None:
    """A count that is due comes before the game's own turn."""
    return table.counts.ask(me) or (table.game.turn(table.now, me) if table.game else None)


def _at_any_time(table: LiveTable, me: Player | None) -> Iterator[Ask]:
    for game in table.games:
        for ask in game.asks(table.now, me, in_hand=game is table.game):
            # A call that is half made is about this game, and does not outlast it.
            moment = (table.night.games_started, ask.moment)
            yield replace(ask, moment=moment) if ask.where == "dome" else ask
