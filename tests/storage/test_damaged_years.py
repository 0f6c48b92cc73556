"""The tests of a damaged journal again, with 298 long nights between their two.

From the checkout: scripts/test -m opt_in tests/storage/test_damaged_years.py
"""

from dataclasses import replace

import pytest

from companion.storage import StoredNight, mend_journal, read_night, schema
from companion.storage.stored_night import JournalContents
from tests.rigs.years import long_night
from tests.storage import conftest, test_damage
from tests.storage.faults import journal_file

pytestmark = pytest.mark.opt_in

OTHERS = range(3, 301)
NOT_AMONG_YEARS = (
    "test_an_index_that_has_lost_the_end_of_the_night_loses_no_line",  # it would hit night 300
    "test_losing_the_list_of_nights_loses_only_their_dates",  # the list outgrows that one page
    "test_recovery_neither_revives_a_deleted_night_nor_reuses_a_lost_number",  # expects night 3
)

folder, half_committed = conftest.folder, test_damage.half_committed
globals().update(
    (name, test)
    for name, test in vars(test_damage).items()
    if name.startswith("test_") and name not in NOT_AMONG_YEARS
    if {"sound", "half_committed"} & set(test.__code__.co_varnames[: test.__code__.co_argcount])
)


@pytest.fixture(scope="module")
def years(tmp_path_factory):
    path, started = tmp_path_factory.mktemp("years") / "journal", long_night().started
    nights = {
        1: StoredNight(1, started, test_damage.EARLIER, 0),
        **{number: replace(long_night(), number=number) for number in OTHERS},
        2: StoredNight(2, started, test_damage.TONIGHT, 0),
    }
    schema.build(path, JournalContents(nights))
    return path.read_bytes()


@pytest.fixture
def sound(folder, years, request):
    journal_file(folder).write_bytes(years)
    yield years
    # One leaves a journal that we may not read. The other alters every row, and then the rollback.
    if "newer_version" in request.node.name or "damaged_rollback" in request.node.name:
        return
    mend_journal(folder)
    played = long_night().lines
    kept = [night.lines if (night := read_night(folder, number)) else () for number in OTHERS]
    assert all(lines == played[: len(lines)] for lines in kept), "a line was invented"
    # Random damage strikes at most four pages, and a page may hold the ends of two nights.
    assert kept.count(played) >= len(OTHERS) - (8 if "random_damage" in request.node.name else 0)
