"""What is read follows the night in hand, and not the size of the journal."""

import re
from pathlib import Path

import pytest

from companion.storage import delete_night, read_night
from tests.rigs.years import store_long_nights
from tests.storage.faults import Box, line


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


@pytest.mark.parametrize(
    "use", [start_and_save, read_night, lambda folder: delete_night(folder, 1)]
)
def test_ten_times_the_nights_cost_no_more_reading(folder, use):
    costs = []
    for nights in (2, 2, 20):  # the first time also reads modules
        store_long_nights(folder, nights)
        before = bytes_read()
        use(folder)
        costs.append(bytes_read() - before)
    assert costs[2] < 1.2 * costs[1]
