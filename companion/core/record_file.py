"""A whole record, played from a file that the box exported or that somebody typed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path

from companion.core.action import Action, Refusal
from companion.core.grammar import Malformed
from companion.core.history import UNDO, History
from companion.core.night import Night, Rulebook
from companion.core.record_line import read_exported, split, standard, write
from companion.core.text import FileError, excerpt, keyword, read_text
from companion.core.typed_line import TypedLine, ends_in_punctuation, says_nothing, takes_names
from companion.core.words import Text, why

_MOST_BYTES = 5 * 1024 * 1024
_MOST_LINES = 30_000
_MOST_NOTES = 1000
_PLAYERS = "players"
# Above `players`, any other action that went unread would be missed further down.
_NEVER_IN_A_NOTE = ("rule", "dealer")

OnDoubt = Callable[[int, str], None]
"""Told the line and the cause when a record has been played, but may have been misread."""


class RecordError(Exception):
    """The first line that is malformed or refused. Line 0 stands for the file as a whole.

    `read_as` is the line in its standard spelling, if several of its words were taken as one.
    `advice` is a sentence about another line, which may be the real cause.
    """

    def __init__(self, line: int, reason: Text | str, read_as: str = "", advice: str = "") -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason
        self.read_as = read_as
        self.advice = advice


def play_file(path: Path, book: Rulebook, on_doubt: OnDoubt | None = None) -> History:
    try:
        # Each name is composed later: now, an accent could join the last letter of an escape.
        text = read_text(path, _MOST_BYTES, "5 MB for a record", compose=False)
    except FileError as error:
        raise RecordError(error.line, str(error)) from error
    return play_text(text, book, on_doubt)


def play_text(text: str, book: Rulebook, on_doubt: OnDoubt | None = None) -> History:
    lines = text.removesuffix("\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        message = f"The record is too long: the limit is {_MOST_LINES:,} lines."
        raise RecordError(len(lines), message)
    record = _Record(lines, book)
    history = record.play()
    if on_doubt and (doubt := record.doubt(history)):
        on_doubt(record.first, doubt)
    return history


class _Record:
    """The lines of one file: any notes, then `players`, then the night's actions.

    An export may seat "and" or "Cy.", so the other lines show how to take such words.
    """

    def __init__(self, lines: Sequence[str], book: Rulebook) -> None:
        self._lines = lines
        self._book = book
        self.first = self._players_line()

    def play(self) -> History:
        """The night, under the likeliest reading of `players` that the other lines agree with."""
        line = self._lines[self.first - 1]
        try:
            seatings = self._seatings(line)
        except Malformed as error:
            raise RecordError(self.first, str(error)) from error
        errors = []
        for players in seatings:
            try:
                return self._play(players)
            except RecordError as error:
                advice = ""
                is_refusal = isinstance(error.reason, Text) and error.line > self.first
                if is_refusal and (seatings[1:] or _read_as(line, players)):
                    advice = f"Line {self.first} was read as: {write(players)}"
                # A copy, because the traceback would keep the whole history alive.
                errors.append(
                    RecordError(error.line, error.reason, error.read_as, error.advice or advice)
                )
        raise max(errors, key=lambda error: error.line)

    def doubt(self, history: History) -> str:
        """A sentence if `players` was taken word for word, though it looks like a sentence."""
        line, seated = self._lines[self.first - 1], next(iter(history)).action
        if seated != read_exported(line, self._book):
            return ""
        as_typed = TypedLine(line).name_lists()[0]
        odd = [name for name in seated.words if name not in as_typed]
        if not odd:
            return ""
        return f'{excerpt(odd[0])} was seated as a player. To avoid that, write "Players:".'

    def _numbered(self, start: int = 1) -> Iterator[tuple[int, str]]:
        for number in range(start, len(self._lines) + 1):
            if not says_nothing(line := self._lines[number - 1]):
                yield number, line

    def _players_line(self) -> int:
        """The number of the first line that seats a table, or else of the best try at one."""
        tries: list[int] = []
        for number, line in islice(self._numbered(), _MOST_NOTES):
            typed = TypedLine(line)
            verb = keyword(typed.verb)
            with suppress(Malformed):
                if verb == _PLAYERS and any(len(names) > 1 for names in typed.name_lists()):
                    return number
            if not tries or _nearest(verb, [_PLAYERS]):
                tries.append(number)
        if not tries:
            raise RecordError(1, "The record is empty. Its first line is: players NAME...")
        return tries[-1]

    def _seatings(self, line: str) -> list[Action]:
        """Each reading of the night's first line, the likeliest first."""
        typed, exported = TypedLine(line), read_exported(line, self._book)
        if keyword(typed.verb) != _PLAYERS:
            try:
                return [typed.action(self._book.empty_night())]
            except Malformed as error:
                raise Malformed(f"{error} A record starts with: players NAME...") from error
        lists = typed.name_lists(keep_ending=bool(exported) and not self._has_sentences)
        readings, errors = [], []
        for names in [names for names in lists if len(names) > 1] or lists:
            try:
                readings.append(standard(Action(_PLAYERS, tuple(names)), self._book))
            except Malformed as error:
                errors.append(error)
        if exported and readings[:1] != [exported]:
            readings.insert(0 if self._is_an_export() else len(readings), exported)
        if not readings:
            raise errors[0]
        return list(dict.fromkeys(readings))

    def _play(self, players: Action) -> History:
        history = History(self._book)
        try:
            history.play(players, self.first)
        except Refusal as refusal:
            raise RecordError(self.first, refusal.reason) from refusal
        for number, line in self._numbered():
            if number < self.first:
                _check_note(number, line, history.night)
            elif number > self.first:
                self._play_line(history, number, line)
        return history

    def _play_line(self, history: History, number: int, line: str) -> None:
        night = history.night
        action = read_exported(line, self._book, night.mode)
        try:
            if action and not (self._has_sentences and ends_in_punctuation(line)):
                try:
                    history.play(action, number)
                    return
                except Refusal as refusal:
                    # "Ana.", "and" or half a name is spelt as the box would spell a player.
                    if refusal.reason.key != "why.no-such-player":
                        raise
            action = TypedLine(line).action(night)
            history.play(action, number)
        except Malformed as error:
            raise RecordError(number, str(error)) from error
        except Refusal as refusal:
            assert action
            raise RecordError(number, refusal.reason, _read_as(line, action)) from refusal

    @cached_property
    def _has_sentences(self) -> bool:
        """Whether some line ends in a full stop, or the like, that the box cannot have written."""
        return any(
            not says_nothing(line) and not read_exported(line, self._book)
            for line in filter(ends_in_punctuation, self._lines[self.first - 1 :])
        )

    def _is_an_export(self) -> bool:
        return all(read_exported(line, self._book) for _, line in self._numbered(self.first))


def _check_note(number: int, line: str, seated: Night) -> None:
    """Refuse an action above `players`, misspelt or not, which must not pass for a title."""
    typed = TypedLine(line)
    written = typed.verb
    verb = _nearest(keyword(written), [*seated.book.verbs, UNDO.verb])
    if not verb:
        return
    typed.verb, is_misspelt = verb, verb != keyword(written)
    if _is_meant(typed, seated, is_misspelt) or read_exported(line, seated.book):
        reason: Text | str = why("too-few-players" if verb == _PLAYERS else "players-first")
        if is_misspelt:
            reason = f"{excerpt(written)} is not an action. Did you mean {verb}?"
        raise RecordError(number, reason, advice="If it is only a note, put # in front of it.")


def _is_meant(typed: TypedLine, seated: Night, is_misspelt: bool) -> bool:
    """Whether the line is an action, rather than a title such as "Game night" or "Back again"."""
    if typed.verb in _NEVER_IN_A_NOTE and not is_misspelt:
        return True
    try:
        action = typed.action(seated)
    except Malformed:
        return False
    # Any words pass for names, so a player must be the first to be named.
    if typed.verb == UNDO.verb or not takes_names(seated.book.verb(typed.verb, None)[0]):
        return True
    return bool(seated.seats.called(action.words[0])) or (typed.verb == "join" and not is_misspelt)


def _nearest(word: str, verbs: Sequence[str]) -> str | None:
    return next(iter(get_close_matches(word[:80], verbs, n=1, cutoff=0.7)), None)


def _read_as(line: str, action: Action) -> str:
    with suppress(Malformed):
        if len(split(line)) > 1 + len(action.words):
            return write(action)
    return ""
