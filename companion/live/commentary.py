"""What the box says of a line of the record, in every game."""

from collections.abc import Iterator, Sequence

from companion.core.action import Action
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.ports import CountStyle
from companion.core.seats import Seats
from companion.core.words import Text, say, show, term
from companion.live.announcer import Announcer
from companion.live.game import Game, Now
from companion.live.lesson import Tip, tips_in
from companion.live.line import Line
from companion.live.menu_settings import MenuSettings
from companion.live.steps import Note, Notice, Priority, Say, Telling

_SAID_OF_A_PLAYER = ("joined", "left", "renamed", "dealer")
_HINT_SECONDS = 5.0


def of_the_seats(entry: Entry, before: Night, game: Game | None) -> Iterator[Telling]:
    """Who has come, gone or moved, and any warning."""
    seats = entry.night.seats
    for event in entry.events:
        if event.kind in _SAID_OF_A_PLAYER:
            player = seats.player(event.who[0])
            yield Say(
                (game and game.instead_of(entry.night, event)) or say(event.kind, name=player)
            )
            if event.kind == "joined":
                yield Say(say("your-seat", n=player.seat))
                yield Note(show("your-seat", name=player, n=player.seat))
        elif event.kind == "seats":
            moved = (player for player in seats.players if player not in before.seats.players)
            yield from (Say(say("takes-seat", name=player, n=player.seat)) for player in moved)
    for warning in entry.warnings:
        yield Notice(show("warning"), (warning,))
        yield Say(warning, Priority.LATER)


def of_waiting(action: Action, expected: Seats) -> Iterator[Telling]:
    """That it has been held back."""
    if newcomer := action.verb == "join" and expected.called(action.words[0]):
        yield Note(show("next-deal"))
        yield Say(say("next-deal", name=newcomer, n=newcomer.seat))
    else:
        yield Note(show("held"))
        yield Say(say("held", what=term(f"line-{action.verb}")))


class Tips:
    """The sentences that a table hears once a night, at each first time."""

    def __init__(self, games: Sequence[Game], announcer: Announcer, settings: MenuSettings) -> None:
        self._teachers = [game.teacher for game in games]
        self._announcer = announcer
        self._settings = settings
        self._told: set[str] = set()
        self._latest: Text | None = None

    def start(self, now: Now) -> None:
        """A night that is carried on has had its first times."""
        told = (line.entry for line in now.lines if line.told)
        earlier = (tip for entry in told for tip in tips_in(self._teachers, entry))
        self._told = {tip.sentence.key for tip in earlier}

    def tell(self, line: Line) -> None:
        """One to a lull: the latest. One that it displaces waits for its next time."""
        settings = self._settings
        if settings.tips.value == "off" or settings.chatter.value == "quiet":
            return
        aloud = settings.count_style.value == CountStyle.NUMBERS
        tips = (t for t in tips_in(self._teachers, line.entry) if aloud or not t.if_it_counts_aloud)
        if tip := next((tip for tip in tips if tip.sentence.key not in self._told), None):
            self._announcer.speech.withdraw(self._latest)
            self._latest = tip.sentence
            self._tell(tip, line)

    def _tell(self, tip: Tip, line: Line) -> None:
        def started() -> None:
            self._told.add(tip.sentence.key)
            if tip.hint:
                self._announcer.point_out(Note(tip.hint), _HINT_SECONDS)

        self._announcer.speech.add(tip.sentence, Priority.LATER, line, started)
