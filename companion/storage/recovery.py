"""The journal's pages as plain bytes: the rows of a damaged file, and the space between rows.

Python's sqlite3 cannot get rows out of a file whose header or tree is broken. The layout is at
https://sqlite.org/fileformat2.html.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.storage.schema import PAGE_SIZE, Row, Value

_TABLE_LEAF = 13
_HEADER_SIZES = {_TABLE_LEAF: 8, 5: 12}
"""For the two kinds of page that a table is made of."""
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def find_rows(image: bytes) -> Iterator[tuple[int, Row]]:
    """Whatever looks like a rowid and its row, on any page. Checksums sort out the true ones."""
    for start in range(PAGE_SIZE, len(image), PAGE_SIZE):
        page = image[start : start + PAGE_SIZE]
        if page[0] != _TABLE_LEAF:
            continue
        cells = min(int.from_bytes(page[3:5]), PAGE_SIZE // 2)
        for pointer in range(8, 8 + 2 * cells, 2):
            with suppress(IndexError, ValueError):
                size, at = _varint(page, int.from_bytes(page[pointer : pointer + 2]))
                rowid, at = _varint(page, at)
                yield rowid, _values(_payload(image, page, at, size))


def clear_unused_space(path: Path) -> None:
    """Zero the gap in each page of a sound journal.

    When SQLite moves rows between pages it leaves old copies there, even with `secure_delete`.
    VACUUM would drop them too, but needs room for the whole file again.
    """
    with path.open("rb+") as file:
        for start in range(PAGE_SIZE, path.stat().st_size, PAGE_SIZE):
            file.seek(start)
            page = file.read(PAGE_SIZE)
            if page[0] in _HEADER_SIZES:
                first = _HEADER_SIZES[page[0]] + 2 * int.from_bytes(page[3:5])
                gap = page[first : int.from_bytes(page[5:7])]
                if gap != bytes(len(gap)):
                    file.seek(start + first)
                    file.write(bytes(len(gap)))
        file.flush()
        os.fsync(file.fileno())


def _payload(image: bytes, page: bytes, at: int, size: int) -> bytes:
    most, least = PAGE_SIZE - 35, (PAGE_SIZE - 12) * 32 // 255 - 23
    if size <= most:
        return page[at : at + size]
    if size > len(image):
        raise ValueError("a row cannot be larger than its file")
    here = least + (size - least) % (PAGE_SIZE - 4)
    here = here if here <= most else least
    payload, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(payload) < size:
        start = (int.from_bytes(link) - 1) * PAGE_SIZE
        if not 0 < start < len(image) - 4:
            raise ValueError("the rest of the row is gone")
        link = image[start : start + 4]
        payload += image[start + 4 : start + PAGE_SIZE]
    return bytes(payload[:size])


def _values(payload: bytes) -> Row:
    header_size, at = _varint(payload, 0)
    body = header_size
    values: list[Value] = []
    while at < header_size:
        kind, at = _varint(payload, at)
        if kind in (8, 9):  # the numbers 0 and 1 take no room
            values.append(kind - 8)
            continue
        if kind < 12 and kind not in _INTEGER_SIZES:
            raise ValueError("the journal stores only whole numbers and text")
        size = _INTEGER_SIZES.get(kind, (kind - 12) // 2)
        data = payload[body : body + size]
        values.append(data if kind >= 12 else int.from_bytes(data, signed=True))
        body += size
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index in range(at, at + 8):
        value = value << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return value, index + 1
    raise ValueError("no length or rowid in the journal is this large")
