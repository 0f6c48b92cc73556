"""The stored nights in the menu: the list, and carrying one on or deleting it."""

from dataclasses import replace
from functools import partial

from companion.core.keys import SEATS, Key
from companion.core.words import Value, page, say, show, why
from companion.live.asks import Ask, Option, Result
from companion.live.questions import GO, confirm
from companion.live.steps import Do, Note, Say
from companion.live.table import LiveTable
from companion.recap.summary import day, spoken_parts, summarize
from companion.storage import StoredNight


def past_nights(table: LiveTable) -> Result:
    """The latest first. It opens at once, and fills when the disk has answered."""
    listing, options = table.nights.listing, []
    for number, started in reversed(listing.nights.items()) if listing else ():
        when = show("night-in-play") if listing and number == listing.open else day(started)
        then = partial(_night, table, number, when)
        options.append(Option(show("night", n=number), then, name=str(number), value=when))
    lines = (show("none") if listing else _not_read(table),) * (not options)
    return Do(table.nights.list), Ask("nights", show("which-night"), options=options, lines=lines)


def _not_read(table: LiveTable) -> Value:
    return why("nights-unreadable") if table.nights.unreadable else show("reading-nights")


def _night(table: LiveTable, number: int, when: Value) -> Result:
    def deleted() -> None:
        if night:  # and with it the clips of its names and decrees
            announcer = table.announcer
            announcer.speaker.forget(
                spoken_parts(night.outline, table.night.book, announcer.wording)
            )
        table.announcer.tell(
            Note(show("night-deleted", n=number)), Say(say("night-deleted", n=number))
        )
        table.refresh()

    nights, detail = table.nights, _not_read(table)
    in_play = nights.listing.open if nights.listing else None
    delete = Do(partial(nights.delete, number, deleted))
    options = [Option(page("delete-night"), delete, GO, hold=True)]
    if (night := nights.opened) and night.number == number:
        # No more than a table's worth fit, however many came and went.
        players = summarize(night.outline, table.night.book).players[: len(SEATS)]
        detail = why("journal-damaged") if nights.damaged else show("night-players", names=players)
        then = Do(nights.carry_on) if number == in_play else _swap(table, night, in_play)
        options.insert(0, Option(page("carry-on"), then, (Key.ZERO,)))
    question = say("delete-tonight") if number == in_play else say("delete-night", n=number)
    return Do(partial(nights.read, number)), Ask(
        "night",
        show("night", n=number),
        options=options,
        big=show("delete-night"),
        lines=(detail,),
        corner=when,
        hint=show("hint-night"),
        spoken=(question, say("or-carry-on")),
        help=say("help-night"),
    )


def _swap(table: LiveTable, night: StoredNight, in_play: int | None) -> Ask:
    """The question before the table takes up a stored night, and leaves the one `in_play`."""
    left = table.night.seats.players
    if in_play and left:
        detail = show("leaves-night", n=in_play)
        spoken = say("swap-nights", n=night.number, left=in_play, names=left)
    else:
        detail, spoken = show("where-it-stopped"), say("carry-on-night", n=night.number)
    yes = Do(partial(table.nights.carry_on, night)), Say(say("resumed"))
    return replace(
        confirm(show("resume"), detail, yes, spoken), prompt=show("night", n=night.number)
    )
