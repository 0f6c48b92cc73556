"""The two pages. This is the one place where the recap meets the games."""

from collections.abc import Callable, Sequence
from itertools import count, takewhile

from companion.base.text import escape
from companion.games import BOOK, parts
from companion.live.recorder import replay
from companion.phrases import Wording
from companion.recap.chapter import Chapter, Past
from companion.recap.chart import chart
from companion.recap.glance import date, glance
from companion.recap.initials import initials
from companion.recap.render import render
from companion.storage import NightInfo, StoredNight


def recap_page(stored: StoredNight, wording: Wording, download: str | None = None) -> str:
    """`download` is the address of a link that saves the page."""
    history = replay(stored, BOOK)
    table = history.night.table
    events = tuple(event for entry in history.entries for event in entry.events)
    past = Past(events, table, history.latest.tally)
    chapters: list[Chapter | None] = [game.chapter(past) for game in parts("recap")]
    return render(
        "recap.html",
        wording,
        number=stored.number,
        date=date(stored.started),
        initials=initials(table.each(takewhile(table.knows, count()))),
        chapters=[chapter for chapter in chapters if chapter],
        chart_of=chart,
        record=[escape(line.text) for line in stored.lines],
        download=download,
    )


def nights_page(nights: Sequence[NightInfo], wording: Wording, link: Callable[[int], str]) -> str:
    """The latest first. `link` gives the address of a night's recap from its number."""
    latest_first = sorted(nights, key=lambda night: night.number, reverse=True)
    glances = [glance(night, BOOK) for night in latest_first]
    return render("nights.html", wording, nights=glances, link=link)
