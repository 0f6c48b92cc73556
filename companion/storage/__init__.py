"""What the box keeps on disk: the journal of nights, and what the menu remembers."""

from companion.storage.data_folder import check_output, write_output
from companion.storage.journal import Journal
from companion.storage.journal_file import (
    delete_night,
    mend_journal,
    no_such_night,
    read_night,
    read_nights,
)
from companion.storage.preferences import Preferences
from companion.storage.stored_night import UNSURE, Listing, NightInfo, StoredLine, StoredNight

__all__ = [
    "UNSURE",
    "Journal",
    "Listing",
    "NightInfo",
    "Preferences",
    "StoredLine",
    "StoredNight",
    "check_output",
    "delete_night",
    "mend_journal",
    "no_such_night",
    "read_night",
    "read_nights",
    "write_output",
]
