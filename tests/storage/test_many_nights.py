"""What is read follows the night in hand, and not the size of the journal."""

import re
import tracemalloc
from pathlib import Path

import pytest

from companion.storage import mend_journal, read_night
from tests.rigs.years import LINES, long_night, store_long_nights
from tests.storage.faults import Box, journal_file, line


def bytes_read():
    return int(re.search(r"rchar: (\d+)", Path("/proc/self/io").read_text())[1])


def start_and_save(folder):
    with Box(folder) as box:
        box.play(line(0))
        box.journal.start_night()
        box.play(line(1))
        box.journal.list_nights(lambda listing: box.saved.append(min(listing.nights)))
        box.play()
    assert box.saved == [line(0), line(1), 1]


@pytest.mark.parametrize("use", [start_and_save, read_night])
def test_ten_times_the_nights_cost_no_more_reading(folder, use):
    costs = []
    for nights in (2, 2, 20):  # the first time also reads modules
        store_long_nights(folder, nights)
        before = bytes_read()
        use(folder)
        costs.append(bytes_read() - before)
    assert costs[2] < 1.2 * costs[1]


def test_a_recovery_holds_little_more_than_the_file_in_memory(folder):
    peaks = []
    for nights in (2, 6):
        store_long_nights(folder, nights)
        journal_file(folder).write_bytes(b"junk" + journal_file(folder).read_bytes()[4:])
        tracemalloc.start()
        told = mend_journal(folder)
        peaks.append((tracemalloc.get_traced_memory()[1], journal_file(folder).stat().st_size))
        tracemalloc.stop()
        assert f"Recovered {nights * LINES} lines of {nights} nights" in told
        assert {read_night(folder, n + 1).lines for n in range(nights)} == {long_night().lines}
    (few, small), (many, large) = peaks
    assert many - few < 2.2 * (large - small)
