"""What rank lets a player do, which holds through any other game."""

from collections.abc import Iterator
from functools import partial

from companion.base.words import Player, term
from companion.engine.action import action
from companion.games.asshole.rules.privileges import LONGEST_DECREE
from companion.games.asshole.rules.state import CUSTOMS, Asshole
from companion.keypad.panel import Panel
from companion.phones.presenter import accuse, pick, record
from companion.phones.views import Button, Control, Field, Group, page

_ONE_BREACH_SECONDS = 5.0
_MOST_AT_HAND = 4
"""More names than this would push "I'm out" off a small phone."""


def drinks(panel: Panel, state: Asshole, me: Player, *, at_hand: bool) -> Iterator[Group]:
    if me.id in state.ranks[:-1]:
        below = panel.night.table.each(state.ranks[state.ranks.index(me.id) + 1 :])
        buttons = pick(below, lambda victim: record(panel, action("drink", me, victim)))
        fits = at_hand and len(below) <= _MOST_AT_HAND
        yield Group("drinks", (), buttons, page("give-drink"), place="main" if fits else "tray")


def decrees(panel: Panel, state: Asshole, me: Player) -> Iterator[Group]:
    if state.ranks[:1] == (me.id,):

        def decree(text: str) -> None:
            record(panel, action("decree", text))

        controls: list[Control] = [
            Field("decree", page("new-decree"), decree, page("proclaim"), LONGEST_DECREE)
        ]
        controls += [
            Button(
                f"repeal {text[:40]} {place}",  # by its words too, as places shift under a tap
                text,
                partial(record, panel, action("repeal", text)),
                note=page("repeal"),
                confirm=page("tap-again"),
            )
            for place, text in enumerate(state.decrees)
        ]
        yield Group("decrees", (), tuple(controls), page("decrees"), columns=1, place="tray")
    elif state.decrees:
        yield Group("decrees", (), (), page("decrees"), state.decrees, place="tray")


def broken(panel: Panel, state: Asshole, me: Player, called: set[int]) -> Iterator[Group]:
    """`called` holds those whom a phone has only just called, and is kept up to date here."""

    def call(player: Player) -> None:
        record(panel, action("broke", player))
        called.add(player.id)
        panel.later(_ONE_BREACH_SECONDS, lambda: called.discard(player.id))

    if state.ranks:
        others = (player for player in panel.night.table.players if player.id != me.id)
        buttons = accuse(panel, others, call, called)
        yield Group("broke", (), buttons, page("broke"), place="tray")


def vetoes(panel: Panel, state: Asshole, me: Player) -> Iterator[Group]:
    game = state.game
    if state.ranks[:1] == (me.id,) and game and game.opening.customs and not game.under_way:
        buttons = tuple(
            Button(custom, term(f"rule-{custom}"), partial(record, panel, action("veto", custom)))
            for custom in CUSTOMS
            if custom in game.opening.customs
        )
        yield Group("veto", (panel.night.games_started,), buttons, page("veto"), place="tray")
