"""A verdict and a count on the OLED."""

from dataclasses import replace

from companion.base.keys import Key
from companion.base.pictures import Icon
from companion.base.words import Text, say, show, term
from companion.engine.table import Table
from companion.keypad.screen import Response, Screen
from companion.keypad.view import Item, View, lights_of
from companion.live.commands import PauseCount, StartCount
from companion.live.counts import Counting, Verdict
from companion.live.table import LiveTable


def _who_drinks(seats: Table, count: Verdict | Counting, hint: Text) -> View:
    title, players = term(f"count-{count.reason}"), seats.each(count.seconds)
    lengths = set(count.seconds.values())
    view = View(hint, title, pictures=(Icon.CUP,), lights=lights_of(players))
    if len(lengths) == 1:
        return replace(view, big=show("seconds", n=lengths.pop()), lines=(players,))
    items = tuple(Item("", player, count.seconds[player.id]) for player in players)
    return replace(view, items=items)


class VerdictScreen(Screen):
    help = say("help-verdict")

    def __init__(self, table: LiveTable, verdict: Verdict) -> None:
        super().__init__(table)
        self._verdict = verdict
        self.keeps_cards = not verdict.cut_short

    def view(self) -> View:
        verdict = self._verdict
        if verdict.cut_short:
            return _who_drinks(self.seats, verdict, show("hint-offer-count"))
        hint = show("hint-verdict-waits" if verdict.waits else "hint-verdict")
        return _who_drinks(self.seats, verdict, hint)

    def press(self, key: Key) -> Response | None:
        return StartCount() if key is Key.GO else None


class CountScreen(Screen):
    help = say("help-count")
    keeps_cards = True

    def __init__(self, table: LiveTable, count: Counting) -> None:
        super().__init__(table)
        self._count = count

    def view(self) -> View:
        count = self._count
        if not count.number and not count.paused:  # a frame now would hold up the one for "one"
            return _who_drinks(self.seats, count, show("hint-verdict"))
        return View(
            show("hint-paused" if count.paused else "hint-count"),
            corner=show("paused") if count.paused else show("of", n=count.length),
            big=max(1, count.number),
            bar=1 - max(0, count.number - 1) / count.length,
            lines=count.drinkers,
            lights=lights_of(count.drinkers),
        )

    def press(self, key: Key) -> Response | None:
        return PauseCount() if key is Key.GO else None
