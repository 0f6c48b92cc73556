"""The start page at `/`: what the box is asking, as controls, and a click as its answer."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from companion.core.action import Refusal
from companion.core.keys import Key
from companion.core.loop import Job
from companion.core.words import Value, page, show
from companion.live.asks import Answer, Ask
from companion.live.board import Place, SideList
from companion.live.dialogue import TURN, Dialogue
from companion.live.menu import MENU
from companion.live.steps import Notice
from companion.live.table import BOX, LiveTable
from companion.surfaces.web import controls, pages, tv
from companion.surfaces.web.controls import Json
from companion.surfaces.web.to_json import written

_DOME_BUZZ_SECONDS = 0.5
_WIFI_LINES = 3
"""Its name and password. What follows them on the display is for the keys."""

_log = logging.getLogger(__name__)


class Keys(Protocol):
    """The keypad. It and the page are one viewer, so it times and guards what is done on both."""

    @property
    def typing(self) -> str: ...

    def pressed(self, key: Key) -> None: ...

    def clicked(self, job: Job) -> None: ...


class StartPage:
    """Every method is for the main loop. Any thread may read `view`."""

    def __init__(self, table: LiveTable, keys: Keys, changed: Job) -> None:
        self.view: Json | None = None
        """While a page is open."""
        self._table = table
        self._keys = keys
        self._published = changed
        self._open_pages = 0
        self._clicks = 0
        self._due = False
        table.watchers.append(self._changed)

    def opened(self) -> None:
        self._open_pages += 1
        self._changed()

    def closed(self) -> None:
        self._open_pages -= 1
        self.view = self.view if self._open_pages else None

    def click(self, control: str, moment: object, value: object) -> None:
        """The dome and the menu are there at any moment. All else names its question."""

        def answer() -> None:
            if moment != self._moment and not control.startswith(MENU):
                raise Refusal("moved-on")
            self._answer(control, value)
            self._clicks += 1

        if control == Key.DOME:
            self._table.announcer.outputs.buzz(_DOME_BUZZ_SECONDS)
        if control in (Key.DOME, Key.MENU):
            self._clicks += 1
            self._keys.pressed(Key(control))
        else:
            self._keys.clicked(answer)

    def _answer(self, control: str, value: object) -> None:
        table, showing = self._table, self._table.showing
        kind, _, name = control.partition(" ")
        if kind == MENU:  # straight to one of its entries
            table.open(MENU)
            table.answer(BOX, MENU, table.showing.question, Answer(control.replace(" ", "-")))
        elif kind == "open" and name in table.dialogues(BOX):
            table.open(name)
        elif kind == "undo":
            if name != self._undo_moment:
                raise Refusal("moved-on")
            table.undo()
        elif kind == controls.BACK and showing.root.where != "slides":
            controls.go_back(table, BOX, showing)
        elif kind == controls.BACK:
            table.close(BOX, showing.slot)
        else:
            answer = controls.answer(showing.ask, control, value)
            table.answer(BOX, showing.slot, showing.question, answer)

    @property
    def _moment(self) -> str:
        return f"{hash((self._table.nights.serial, self._table.showing.question)):x}"

    @property
    def _undo_moment(self) -> str:
        latest = self._table.to_undo
        return f"{hash(latest and latest[1]):x}"

    # What it shows

    def _changed(self) -> None:
        """The view follows in a job of its own, so that a key's frame goes first."""
        if self._open_pages and not self._due:
            self._due = True
            self._table.loop.post(self._publish)

    def _publish(self) -> None:
        self._due = False
        try:
            self.view = self._look() if self._open_pages else None
        except Exception:  # the box's own recovery would drop what is being typed, at every key
            _log.exception("The start page could not be brought up to date; the box carries on.")
        self._published()

    def _look(self) -> Json:
        table, showing, passing = self._table, self._table.showing, self._table.announcer.passing
        ask = _for_a_page(table, showing.ask)
        board = pages.board_of(table)
        if ask.summary:  # the footnote is for those who wait for this page
            board = replace(board, stage=replace(board.stage, footnote=""))
        room = tv.view(table, replace(board, places=_places(table, ask, board.places)))
        as_on_the_tv = _the_board_says_it(showing)
        staged = as_on_the_tv or ((ask.big or showing.slot == TURN) and not ask.rows)
        group = controls.group(replace(showing, asks=(*showing.asks[:-1], ask)), headed=not staged)
        stage = room["stage"] if as_on_the_tv else pages.staged(pages.stage_of(ask))
        awards = (SideList(each.title, (written(each.players),)) for each in board.awards)
        lists = table.game.side_lists(table.now, in_hand=True) if table.game else ()
        return {
            "moment": self._moment,
            "clicks": self._clicks,
            "stage": stage if staged else None,
            "places": room["places"],
            "picking_places": bool(ask.places and ask.input),
            "group": group,
            "lists": [*awards, *lists] if showing.raised_by_the_box else [],
            "typing": self._keys.typing,
            "notice": _notice(passing) if isinstance(passing, Notice) else None,
            "tray": list(self._tray()),
            "playing": table.night.begun and not table.nights.on_offer,
        }

    def _tray(self) -> Iterator[Json]:
        """What the box has keys of its own for."""
        table, dialogues = self._table, self._table.dialogues(BOX).values()
        if not table.showing.raised_by_the_box:
            yield _button(controls.BACK, page("shell-back"))
        else:
            if latest := table.to_undo:
                yield _button(f"undo {self._undo_moment}", page("undo", what=latest[0]))
            for each in (each for each in dialogues if each.root.where == "hold"):
                yield _button(f"open {each.slot}", each.root.prompt)
        if any(each.root.where == "dome" for each in dialogues):
            yield _button(Key.DOME, show("menu-call"))
        yield _button(Key.MENU, page("close-menu" if MENU in table.opened else "menu"))


def _button(name: str, label: Value) -> Json:
    return {"kind": "button", "name": name, "label": written(label)}


def _notice(notice: Notice) -> Json:
    refused = notice.title == show("refused")
    lines = notice.lines if refused else (notice.title, *notice.lines)
    return {"lines": list(map(written, lines)), "look": "refusal" if refused else "notice"}


def _the_board_says_it(showing: Dialogue) -> bool:
    """Whether the TV's stage has in full what the ask has cut to fit the display."""
    ask = showing.ask
    latest_card = ask.big and any(option.card for option in ask.options)
    news = showing.raised_by_the_box and (ask.summary or latest_card)
    return bool(news or ask.count or showing.root.where == "slides")


def _for_a_page(table: LiveTable, ask: Ask) -> Ask:
    """The menu gets a title, and a QR code its address where the display lists keys."""
    invitation = table.phones.invitation
    if ask.name == MENU:
        return replace(ask, prompt=page("menu"))
    if ask.prompt == show("product"):  # the page has the name already
        return replace(ask, prompt="")
    if not (ask.code and invitation):
        return ask
    if ask.code != invitation.modules:
        return replace(ask, lines=ask.lines[:_WIFI_LINES])
    address = page("shell-or-open", address=f"{invitation.address}/{invitation.code}")
    joined = show("phones-joined", n=len(table.now.phones))
    return replace(ask, prompt=page("shell-scan"), lines=(address, joined))


def _places(table: LiveTable, ask: Ask, seated: tuple[Place, ...]) -> tuple[Place, ...]:
    """The ask's own, or those who are about to sit down, or the board's during play."""
    if any(player.id < 0 for player in ask.lit or ()):
        return tuple(map(Place, ask.lit or ()))
    in_play = table.showing.raised_by_the_box and not (ask.input or table.nights.on_offer)
    return ask.places or (seated if in_play else ())
