"""The host's phone, which does by touch what is slow on the keypad."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.base.words import Player, say, show, term
from companion.engine.action import action
from companion.engine.grammar import LONGEST_NAME
from companion.live.announcer import Note
from companion.live.commands import Command, SetHouseRule, Source, TakeBack
from companion.live.table import LiveTable
from companion.phones.game_ui import PhoneUI, player_buttons
from companion.phones.host_page import (
    Finish,
    HostCommand,
    HostPage,
    Pick,
    Picks,
    TurnTo,
    order_groups,
)
from companion.phones.host_rules import ChangeRules, change_rules, rule_groups
from companion.phones.phone import Phone
from companion.phones.views import Button, Field, Group, page


@dataclass(frozen=True, slots=True)
class StepVolume(HostCommand):
    steps: int


class HostPages:
    """The host's menu and its pages.

    A tap counts only for a control that its phone is offered, so `groups` is the whole check on
    who may use them.
    """

    def __init__(self, table: LiveTable, games: Sequence[PhoneUI[Any]]) -> None:
        self._table = table
        self._games = games

    def groups(self, phone: Phone) -> Iterator[Group]:
        table = self._table
        if phone.name != table.phones.host:
            return
        pages = list(self._pages())
        if shown := next((each for each in pages if each.name == phone.host_page), None):
            picks = tuple(who for who in phone.host_picks if who in table.night.table.ids)
            back = Button("back", page("host-back"), TurnTo())
            groups = [Group("back", (), (back,), shown.title), *shown.groups(picks)]
        else:
            groups = list(self._menu(pages))
        yield from (replace(each, name=f"host-{each.name}", place="host") for each in groups)

    def obey(self, phone: Phone, command: HostCommand) -> None:
        table = self._table
        match command:
            case TurnTo(name):
                phone.host_page, phone.host_picks = name, ()
            case Pick(picks):
                phone.host_picks = picks
            case Finish(commands):
                for each in commands:
                    table.submit(each, Source.PHONE)
                self.obey(phone, TurnTo())
            case ChangeRules():
                change_rules(table, command)
            case StepVolume(steps):
                table.settings.volume.step(steps, round_again=False)
                if not table.announcer.speech.busy:
                    table.announcer.say(say("volume", n=table.settings.volume.value))

    def _pages(self) -> Iterator[HostPage]:
        table = self._table
        yield HostPage("names", page("host-names"), self._names)
        yield HostPage("chairs", page("host-chairs"), self._chairs)
        yield HostPage("rules", show("house-rules"), lambda _: rule_groups(table))
        yield HostPage("game", page("host-game"), self._game)
        yield from (each for game in self._games for each in game.host_pages())

    def _menu(self, pages: Sequence[HostPage]) -> Iterator[Group]:
        table, passing = self._table, self._table.announcer.passing
        links = tuple(Button(each.name, each.title, TurnTo(each.name)) for each in pages)
        yield Group("pages", (), links)
        steps = (
            Button("quieter", show("quieter"), StepVolume(-1), stays=True),
            Button("louder", show("louder"), StepVolume(+1), stays=True),
        )
        yield Group("volume", (), steps, page("host-volume", n=table.settings.volume.value))
        remark = passing.text if isinstance(passing, Note) else None
        undone = remark if remark and remark.key == "show.undone" else ""
        undo = Button("undo", page("host-undo"), TakeBack(), note=undone)
        # The moment keeps a tap from taking back a line that the host has not yet seen.
        yield Group("undo", (table.editor.latest.line,), (undo,))

    def _names(self, picks: Picks) -> Iterator[Group]:
        players, save = self._table.night.table.players, page("save")

        def name_field(player: Player) -> Field:
            label = page("host-seat", n=player.seat, name=player)
            return Field(
                str(player.id), label, partial(action, "rename", player), save, LONGEST_NAME
            )

        join = Field(
            "join", page("host-newcomer"), partial(action, "join"), page("join"), LONGEST_NAME
        )
        yield Group("names", (), (*map(name_field, players), join), columns=1)
        leavers = player_buttons({player: action("leave", player) for player in players})
        asking = tuple(replace(button, confirm=page("tap-again")) for button in leavers)
        yield Group("leave", (), asking, page("host-leaving"))

    def _chairs(self, picks: Picks) -> Iterator[Group]:
        seats, title = self._table.night.table, page("host-chairs-detail")
        return order_groups(seats, picks, title, lambda order: action("seats", *order))

    def _game(self, picks: Picks) -> Iterator[Group]:
        table = self._table

        def button(mode: str) -> Button:
            line = action("game", mode)
            need = table.needed_rule(line)
            first: tuple[Command, ...] = (SetHouseRule(*need.remedy.words),) if need else ()
            return Button(
                mode,
                term(mode),
                Finish((*first, line)),
                note=show("-".join(("offer", *need.remedy.words))) if need else "",
                chosen=mode == table.night.mode,
                confirm=page("tap-again"),
                last=True,
            )

        buttons, moment = tuple(map(button, table.night.book.modes)), (table.night.games_started,)
        yield Group("game", moment, buttons, lines=(page("host-game-detail"),), columns=1)
