"""What the box keeps on disk: the journal of nights, and what the menu remembers."""

from companion.storage.archive import delete_night, read_night, read_nights
from companion.storage.journal import Journal
from companion.storage.nights import Listing, NightInfo, StoredLine, StoredNight
from companion.storage.preferences import Preferences

__all__ = [
    "Journal",
    "Listing",
    "NightInfo",
    "Preferences",
    "StoredLine",
    "StoredNight",
    "delete_night",
    "read_night",
    "read_nights",
]
