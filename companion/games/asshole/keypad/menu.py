"""Asshole's entries in the menu. The ranks hold through other games, and so do these."""

from __future__ import annotations

import textwrap
from functools import partial
from typing import TYPE_CHECKING

from companion.base.words import show, term
from companion.engine.action import Refusal, action
from companion.games.asshole.keypad.commentary import opening_lines
from companion.games.asshole.keypad.drinks import give_a_drink
from companion.games.asshole.keypad.ladder import ladder_items
from companion.games.asshole.rules.state import CUSTOMS
from companion.keypad.screens.lists import Choice, Menu, Pages, page
from companion.keypad.screens.questions import Confirm
from companion.keypad.view import COLUMNS, ROWS, View

if TYPE_CHECKING:
    from companion.games.asshole.keypad.host import AssholeHost

_LABEL = COLUMNS - 2


def entries(host: AssholeHost, *, playing: bool) -> dict[int, Choice]:
    panel = host.panel
    ranks = Menu(panel, show("menu-ranks"), partial(_ranks, host), per_page=8)
    found = {0: Choice(show("menu-ranks"), partial(panel.open, ranks))}
    if not playing:
        return found if host.state.ranks else {}
    again = partial(panel.finish, action("game", panel.night.mode or ""))
    redeal = Confirm(panel, show("redeal"), show("redeal-detail"), again)
    found[1] = Choice(show("menu-redeal"), partial(panel.open, redeal))
    found[3] = Choice(show("menu-drinks"), partial(give_a_drink, host))
    return found


def _ranks(host: AssholeHost) -> list[Choice]:
    panel, game = host.panel, host.state.game
    choices = [
        Choice(show("ladder"), partial(_ladder, host)),
        Choice(show("decrees"), lambda: panel.open(Pages(panel, _decree_pages(host)))),
        Choice(show("decree"), partial(_decree, host)),
        Choice(show("repeal"), partial(_repeal, host)),
        Choice(show("menu-drinks"), partial(give_a_drink, host)),
    ]
    if game:
        title, *lines = opening_lines(panel.night.table, game)
        opening = Pages(panel, [page(title, lines=lines)])
        choices.append(Choice(show("veto"), partial(_veto, host)))
        choices.append(Choice(show("opening"), partial(panel.open, opening)))
    if game and game.turn is not None:
        choices.append(Choice(show("ranks-only"), partial(panel.finish, action("ranks-only"))))
    return choices


def _ladder(host: AssholeHost) -> None:
    items = ladder_items(host.panel.night.table, host.state)
    if not items:
        raise Refusal("no-ranks")
    host.panel.open(Pages(host.panel, [page(show("ladder"), items=items)]))


def _decree_pages(host: AssholeHost) -> list[View]:
    decrees, pages = host.state.decrees, []
    for number, decree in enumerate(decrees, 1):
        title = show("decree-number", n=number, of=len(decrees))
        lines = textwrap.wrap(decree, COLUMNS)
        pages += [page(title, lines=lines[at : at + ROWS]) for at in range(0, len(lines), ROWS)]
    return pages or [page(show("decrees"), lines=[show("none")])]


def _decree(host: AssholeHost) -> None:
    stock = host.panel.wording.pack.lines["term.stock-decrees"]
    _choose_text(host, "decree", [text for text in stock if text not in host.state.decrees])


def _repeal(host: AssholeHost) -> None:
    _choose_text(host, "repeal", list(host.state.decrees))


def _choose_text(host: AssholeHost, verb: str, texts: list[str]) -> None:
    panel = host.panel
    if not host.state.ranks:
        raise Refusal("no-president")
    choices = [
        Choice(
            text if len(text) <= _LABEL else f"{text[: _LABEL - 1]}…",
            partial(panel.finish, action(verb, text)),
        )
        for text in texts
    ]
    panel.open(Menu(panel, show(verb), lambda: choices))


def _veto(host: AssholeHost) -> None:
    panel = host.panel

    def choices() -> list[Choice]:
        customs = host.state.game.opening.customs if host.state.game else frozenset()
        return [
            Choice(
                term(f"rule-{custom}"),
                partial(panel.finish, action("veto", custom)),
                term("value-on" if custom in customs else "value-off"),
            )
            for custom in CUSTOMS
        ]

    panel.open(Menu(panel, show("veto-title"), choices))
