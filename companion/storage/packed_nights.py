"""Nights that are kept compressed, since years of them are all in memory during a recovery."""

import marshal
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping

from companion.storage.stored_night import StoredLine, StoredNight

_LOOSE_LINES = 5000

_Lines = dict[int, tuple[bytes, bytes]]
"""The text and the outcome at each position."""


class PackedLines:
    """Lines of any nights, which may be added in any order. A later one replaces an earlier."""

    def __init__(self) -> None:
        self.nights: set[int] = set()
        self._loose: defaultdict[int, _Lines] = defaultdict(dict)
        self._packed: defaultdict[int, list[bytes]] = defaultdict(list)
        self._added = 0

    def add(self, night: int, position: int, text: bytes, outcome: bytes) -> None:
        self.nights.add(night)
        self._loose[night][position] = text, outcome
        self._added += 1
        if self._added % _LOOSE_LINES == 0:
            while self._loose:
                number, lines = self._loose.popitem()
                self._packed[number].append(zlib.compress(marshal.dumps(lines), level=1))

    def of(self, night: int) -> _Lines:
        lines: _Lines = {}
        for packed in self._packed[night]:
            lines |= marshal.loads(zlib.decompress(packed))
        return lines | self._loose[night]


class PackedNights(Mapping[int, StoredNight]):
    """Nights by number, each of which is unpacked whenever it is asked for."""

    def __init__(self, lines: PackedLines) -> None:
        self._lines = lines
        self._headings: dict[int, tuple[str, int, int]] = {}

    def keep(self, number: int, started: str, heard: int, length: int) -> None:
        """Make a night of its first `length` lines."""
        self._headings[number] = started, heard, length

    def __getitem__(self, number: int) -> StoredNight:
        started, heard, length = self._headings[number]
        found = self._lines.of(number)
        lines = (StoredLine(*map(decode, found[position + 1])) for position in range(length))
        return StoredNight(number, started, tuple(lines), heard)

    def __contains__(self, number: object) -> bool:
        return number in self._headings

    def __iter__(self) -> Iterator[int]:
        return iter(self._headings)

    def __len__(self) -> int:
        return len(self._headings)


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")
