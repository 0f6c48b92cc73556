"""Asks that the games and the menu have in common."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from companion.core.keys import Key
from companion.core.words import Player, Text, Value, page, say, show
from companion.live.asks import Ask, Option, Players, Result
from companion.live.steps import Say
from companion.phrases import Wording

GO = (Key.GO,)
Picks = tuple[Player, ...]
_ROWS_ON_A_SHEET, _ON_A_ROW = 4, 21


def pick(prompt: Text, among: Sequence[Player], then: Callable[[Player], Result]) -> Ask:
    """One player."""
    return Ask(prompt.key, prompt, Players(among, then))


def several(
    among: Sequence[Player],
    picks: Picks,
    then: Callable[[Picks], Ask],
    notes: Mapping[int, Value] | None = None,
) -> Players:
    """An input that adds a player to `picks`, or drops one who is picked again."""

    def toggle(player: Player) -> Ask:
        others = tuple(other for other in picks if other != player)
        return then(others if player in picks else (*picks, player))

    return Players(among, toggle, notes or {}, [player.id for player in picks])


def in_order(
    prompt: Text, players: Sequence[Player], then: Callable[[Picks], Result], picks: Picks = ()
) -> Ask:
    """Everyone, picked one by one. The last is inferred, and GO confirms."""
    rest = tuple(player for player in players if player not in picks)
    order = picks + rest if len(rest) == 1 else picks
    notes = {player.id: show("in-place", n=n) for n, player in enumerate(order, 1)}
    whole = len(order) == len(players)

    def add(more: Picks) -> Ask:
        return in_order(prompt, players, then, more)

    return Ask(
        prompt.key,
        prompt,
        replace(several(players, picks, add, notes), chosen=list(notes)),
        [Option(page("save"), lambda: then(order), GO)] if whole else [],
        lit=[player for player in players if player not in order],
        hint=show("hint-confirm" if whole else "hint-order"),
        help=say("help-order"),
    )


def call(
    title: Text,
    among: Sequence[Player],
    make: Callable[[Picks], Result],
    picks: Picks = (),
    again: Callable[[Picks], Ask] | None = None,
) -> Ask:
    """What the dome opens: one or more players, and GO."""
    accused = tuple(player for player in among if player in picks)
    go = Option(page("make-call"), lambda: make(accused) if picks else Say(say("no-call")), GO)
    return Ask(
        "call",
        title,
        several(among, picks, again or (lambda more: call(title, among, make, more))),
        [go],
        where="dome",
        lit=accused,
        hint=show("hint-call"),
        help=say("call-needs-go", what=title, names=accused) if picks else say("call-needs-a-pick"),
    )


def confirm(question: Text, detail: Value, yes: Result, *spoken: Text, hold: bool = False) -> Ask:
    """A question to which GO is yes. What UNDO cannot take back needs it to be held."""
    return Ask(
        question.key,
        options=[Option(page("yes"), yes, GO, hold=hold)],
        big=question,
        lines=(detail,),
        mood="alarm",
        hint=show("hint-hold" if hold else "hint-confirm"),
        spoken=spoken,
        help=say("help-hold" if hold else "help-confirm"),
    )


def sheets(wording: Wording, title: Value, lines: Iterable[Value]) -> Iterator[Ask]:
    """The lines, with nothing cut off, on as many screens as that takes."""
    rows = [row for line in lines for row in textwrap.wrap(wording.written(line), _ON_A_ROW)]
    for at in range(0, len(rows), _ROWS_ON_A_SHEET):
        yield Ask("sheet", title, lines=tuple(rows[at : at + _ROWS_ON_A_SHEET]))


def reading(sheets: Sequence[Ask], at: int = 0) -> Ask:
    """Something to read, a sheet at a time."""
    last = at == len(sheets) - 1
    label = page("tour-skip") if last else page("tour-next", n=at + 1, of=len(sheets))
    return replace(
        sheets[at],
        options=[Option(label, lambda: () if last else reading(sheets, at + 1), GO, "next")],
        hint=show("hint-close" if last else "hint-next"),
        help=say("help-go"),
    )
