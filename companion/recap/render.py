"""The recap and the list of nights as HTML."""

from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

import jinja2

from companion.core.history import UNDO
from companion.core.keys import SEAT_COLOURS, SEAT_INKS
from companion.core.night import Rulebook
from companion.core.text import escape, printable
from companion.core.words import Player, Text, Value
from companion.phrases import Wording
from companion.phrases.labels import Roster
from companion.recap.chapter import ChapterWriter, PlayedNight, recap
from companion.recap.chart import chart
from companion.recap.initials import initials
from companion.recap.summary import date, summarize
from companion.storage import NightInfo, StoredNight
from companion.storage.replay import replay

Links = Mapping[str, Text]
"""The other pages that a served page leads to, by address. A saved copy has none."""

SEAT_STYLE = "".join(
    f'[data-colour="{name}"] {{ --colour: {ink}; }}\n'
    for name, ink in zip(SEAT_COLOURS, SEAT_INKS, strict=True)
)
"""The CSS for the seats' colours. The recap holds a copy, and the live pages link to it."""

_TEMPLATES = Path(__file__).with_name("templates")
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_STYLE = SEAT_STYLE + "".join(
    (_TEMPLATES / name).read_text("utf-8") for name in ("page.css", "recap.css", "paper.css")
)
_STYLE_HASH = b64encode(sha256(_STYLE.encode()).digest()).decode()
# This much goes in the page too, so that it holds for a saved copy.
_POLICY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
CSP = f"{_POLICY}; frame-ancestors 'none'"
"""The Content-Security-Policy to serve these pages with."""


def recap_page(
    stored: StoredNight,
    book: Rulebook,
    writers: Iterable[ChapterWriter],
    wording: Wording,
    download: str | None = None,
    ways_on: Links | None = None,
) -> str:
    """One night, with a chapter from each game's writer.

    `download` is the address of a link that saves the page.
    """
    history = replay(stored, book)
    seats = history.night.seats
    roster = Roster(seats.everyone, wording.language)
    events = tuple(event for entry in history.entries for event in entry.events)
    played = PlayedNight(events, seats, history.latest.tally)
    chapters = [write(played) for write in writers]
    return _render(
        "recap.html",
        wording,
        roster,
        number=stored.number,
        date=date(stored.started),
        initials=initials(
            {p: roster.written(p) for p in sorted(roster.players, key=lambda p: p.id)}
        ),
        chapters=[chapter for chapter in chapters if chapter],
        chart_of=chart,
        record=[escape(line) for line in _record_without(book.private, stored)],
        download=download,
        ways_on=ways_on,
    )


def _record_without(verbs: Collection[str], stored: StoredNight) -> Iterator[str]:
    """A line that is left out takes with it the undo that took it back."""
    in_force: list[bool] = []
    for line in stored.lines:
        if line.text == UNDO.verb:
            shown = in_force.pop() if in_force else True
        else:
            in_force.append(shown := line.text.partition(" ")[0] not in verbs)
        if shown:
            yield line.text


def nights_page(
    nights: Sequence[NightInfo],
    book: Rulebook,
    wording: Wording,
    link: Callable[[int], str],
    ways_on: Links | None = None,
) -> str:
    """The list of nights, the latest first. `link` gives a recap's address from its number."""
    latest_first = sorted(nights, key=lambda night: night.number, reverse=True)
    summaries = [summarize(night, book) for night in latest_first]
    return _render("nights.html", wording, nights=summaries, link=link, ways_on=ways_on)


def notice_page(notice: Text, wording: Wording, ways_on: Links) -> str:
    """Why there is no recap to show."""
    return _render("notice.html", wording, notice=notice, ways_on=ways_on)


def _render(template: str, wording: Wording, roster: Roster | None = None, **values: object) -> str:
    def written(value: Value, among: Sequence[Player] = ()) -> str:
        named = roster if roster and not among else Roster(among, wording.language)
        return printable(wording.written(value, named.written))

    page = _ENVIRONMENT.get_template(template)
    return page.render(
        values,
        written=written,
        phrase=lambda key, **values: written(recap(key, **values)),
        colour=lambda player: SEAT_COLOURS[player.seat - 1],
        style=_STYLE,
        policy=_POLICY,
    )
