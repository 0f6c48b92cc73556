"""Teaching the game in hand to this table."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from companion.base.words import Text
from companion.engine.history import Entry, History
from companion.engine.night import Night
from companion.live.announcer import Announcer
from companion.live.counts import CountQueue
from companion.live.editor import NightEditor
from companion.live.lesson import Explanation, Slide, Teacher, Tip, sentences
from companion.live.menu_settings import SavedChoice
from companion.live.recorder import Recorder

_NO_GAME = Teacher()


class Tutor:
    """The lesson, the rules card and the latest verdict's reason, and the tips yet to be told."""

    def __init__(
        self,
        recorder: Recorder,
        editor: NightEditor,
        counts: CountQueue,
        announcer: Announcer,
        tips: SavedChoice[str],
    ) -> None:
        self._recorder = recorder
        self._editor = editor
        self._counts = counts
        self._announcer = announcer
        self._tips = tips
        self._told: set[str] = set()
        self._told_in: History | None = None
        self._explained: tuple[object, Explanation | None] = (None, None)
        self._card: tuple[Night | None, tuple[Text, ...]] = (None, ())
        editor.on_saved = self._tell_tips

    @property
    def lesson(self) -> tuple[Slide, ...]:
        return self._teacher.lesson(self._editor.night)

    @property
    def rules_card(self) -> tuple[Text, ...]:
        """Every phone asks after every tap, so it is kept until the night changes."""
        night = self._editor.night
        if self._card[0] is not night:
            self._card = (night, sentences(self.lesson) + self._teacher.small_print(night))
        return self._card[1]

    @property
    def explanation(self) -> Explanation | None:
        """Of the count that is due, or else of the latest verdict. Every page asks: it is kept."""
        history, due = self._recorder.history, self._counts.first
        moment = (id(history), history.latest.line, due and (due.line, due.reason))
        if self._explained[0] != moment:
            entries = _this_game(history.entries)
            if due:
                entries = dropwhile(lambda entry: entry.line > due.line, entries)
            reason = due.reason if due else None
            self._explained = (moment, self._teacher.explain(history.night, entries, reason))
        return self._explained[1]

    @property
    def _teacher(self) -> Teacher:
        turn = self._editor.turn
        return turn.teacher if turn else _NO_GAME

    def _tell_tips(self, entry: Entry) -> None:
        history = self._recorder.history
        if history is not self._told_in:  # a night that is carried on has had its first times
            earlier = (tip for each in history.entries[:-1] for tip in self._called_for(each))
            self._told_in, self._told = history, {tip.sentence.key for tip in earlier}
        for tip in self._called_for(entry) if self._tips.value == "on" else ():
            if tip.sentence.key not in self._told:
                self._tell(tip)

    def _called_for(self, entry: Entry) -> Iterator[Tip]:
        return (tip for turn in self._editor.turns for tip in turn.teacher.tips(entry))

    def _tell(self, tip: Tip) -> None:
        """One that a press cuts off before it starts is told the next time."""

        def started() -> None:
            self._told.add(tip.sentence.key)
            if tip.hint:
                self._announcer.hint_at(tip.hint)

        self._announcer.afterwards(tip.sentence, started=started)


def _this_game(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Newest first, back to its `game` line."""
    for entry in reversed(entries):
        yield entry
        if entry.action.verb == "game":
            return
