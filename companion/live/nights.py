"""Which night is on the table: starting one, carrying one on, and going back to the last."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from companion.core.action import Action
from companion.core.history import Entry
from companion.core.loop import Job
from companion.live.counts import Counts
from companion.live.editor import Editor
from companion.live.phone_access import Guests, PhoneAccess
from companion.live.recorder import Recorder
from companion.storage import Listing, StoredNight


@dataclass(frozen=True, slots=True)
class _Left:
    night: StoredNight
    guests: Guests
    opening: int
    """How many lines opened the night that took its place."""
    waiting: Sequence[Action]
    marks: Mapping[Hashable, object]


class Nights:
    """The stored nights, as far as the disk has answered. `changed` is called when it does."""

    def __init__(
        self, recorder: Recorder, editor: Editor, counts: Counts, phones: PhoneAccess, changed: Job
    ) -> None:
        self.serial = 0
        """It changes whenever another night is put on the table."""
        self.on_offer = False
        """The night has been loaded at the start, and the table has yet to carry it on."""
        self.listing: Listing | None = None
        self.opened: StoredNight | None = None
        """The one that was last read."""
        self.unreadable = self.damaged = False
        self._recorder = recorder
        self._journal = recorder.journal
        self._editor = editor
        self._counts = counts
        self._phones = phones
        self._changed = changed
        self._left: _Left | None = None

    @property
    def can_go_back(self) -> bool:
        """Whether this is a new night with nothing played, and the one before it is at hand."""
        editor, left = self._editor, self._left
        untouched = left is not None and len(editor.lines) == left.opening
        return untouched and all(move.recalled for move in editor.moves)

    def offer_the_latest(self) -> None:
        if self._journal.changed_night:
            self._phones.start_afresh()
        self._take_up(self._recorder.resume())
        self._editor.restore_waiting()
        self._phones.follow(self._editor.night.seats, renames=False)
        self.on_offer = self._editor.night.begun

    def start(self, opening: Sequence[Action]) -> None:
        """Leave the night in play for one that opens with these lines."""
        lines, guests = self._recorder.lines, self._phones.guests
        waiting, marks = [line.action for line in self._editor.waiting], self._editor.marks

        def keep(night: StoredNight | None, damaged: bool) -> None:
            if night and len(night.lines) == lines and serial == self.serial:
                self._left = _Left(night, guests, len(opening), waiting, marks)

        def read(listing: Listing | None) -> None:
            if listing and listing.open:
                self._journal.read_night(listing.open, keep)

        if lines:
            self._journal.list_nights(read)
        self._recorder.new_night()
        self._leave_for(())
        serial = self.serial
        self._editor.open_night(opening)
        self._phones.keep_seats(guests, self._editor.night.seats)

    def carry_on(self, stored: StoredNight | None = None) -> None:
        """Take up the night that is on offer, or else leave it for this one."""
        self.on_offer = False
        if stored:
            self._leave_for(self._recorder.carry_on(stored))

    def go_back(self) -> None:
        def delete(listing: Listing | None) -> None:
            if listing and listing.open and listing.open != left.night.number:
                self._journal.delete_night(listing.open)

        assert self._left
        left = self._left
        self._journal.list_nights(delete)
        self._leave_for(self._recorder.carry_on(left.night), left.guests)
        self._editor.take_up(left.waiting, left.marks)

    def list(self) -> None:
        def fill(listing: Listing | None) -> None:
            self.listing, self.unreadable = listing, listing is None
            self._changed()

        self.listing, self.unreadable = None, False
        self._journal.list_nights(fill)

    def read(self, number: int) -> None:
        def fill(night: StoredNight | None, damaged: bool) -> None:
            self.opened, self.unreadable, self.damaged = night, night is None, damaged
            self._changed()

        self.opened, self.unreadable, self.damaged = None, False, False
        self._journal.read_night(number, fill)

    def delete(self, number: int, deleted: Job) -> None:
        """`deleted` is called only once it is true."""
        self._journal.delete_night(number, deleted)
        self.opened = self._left = None
        if self.listing and number == self.listing.open:
            self._recorder.new_night()
            self._leave_for(())

    def _leave_for(self, unheard: Sequence[Entry], guests: Guests | None = None) -> None:
        self.on_offer, self._left = False, None
        self._phones.go_back_to(guests) if guests else self._phones.start_afresh()
        self._editor.forget_stored()
        self._take_up(unheard)

    def _take_up(self, unheard: Sequence[Entry]) -> None:
        numbers = {entry.line for entry in unheard}
        self.serial += 1
        self._counts.clear()
        self._editor.load(heard=lambda entry: entry.line not in numbers)
        for line in self._editor.lines:
            if line.entry.line in numbers:
                self._counts.add(line, cut_short=True)
