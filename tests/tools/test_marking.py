"""The recogniser's figures are only as good as its marking."""

import pytest

from tools.long_runs.listen import REPORTED_NAMES, TUNING_NAMES
from tools.long_runs.recogniser import has_name, last_number, once


@pytest.mark.parametrize(
    ("heard", "right"), [("Jon drinks", True), ("Joan drinks", False), ("Johnny drinks", False)]
)
def test_a_name_is_right_if_it_sounds_the_same(heard, right):
    assert has_name(heard, "John", "en") == right


@pytest.mark.parametrize(
    ("heard", "number"),
    [("drinks twenty-one seconds", 21), ("drinks 421 seconds", 421), ("drinks seconds", None)],
)
def test_a_number_is_read_from_words_or_figures(heard, number):
    assert last_number(heard, (), "en") == number


def test_a_transcript_that_repeats_is_marked_once():
    assert once("Jo drinks 12. Jo drinks 12. Jo drinks 1") == "Jo drinks 12."
    assert once("Jo, Jo, drinks 12.") == "Jo, Jo, drinks 12."


def test_no_reported_name_is_tuned_on():
    for language, names in REPORTED_NAMES.items():
        assert set(names.split()).isdisjoint(TUNING_NAMES[language].split())
