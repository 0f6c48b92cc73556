"""A quick share of what scripts/fuzz-records does: the cases, with things typed into them."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.records_fuzz import CASES, WORDS, check

_RECORDS = [path.read_bytes() for path in sorted(CASES.glob("*.txt"))]
_WORDS = st.lists(st.sampled_from(WORDS), max_size=4).map(lambda words: " ".join(words).encode())
_EDITS = st.lists(st.tuples(st.integers(0, 12), _WORDS | st.binary(max_size=4)), max_size=2)


def test_a_spoilt_record_is_refused_harmlessly_or_replays_the_same(tmp_path):
    @settings(max_examples=200, derandomize=True, database=None, deadline=None)
    @given(st.sampled_from(_RECORDS), _EDITS, st.sampled_from([b" ", b"\n"]))
    def spoil(record, edits, joint):
        lines = record.split(b"\n")
        for place, typed in edits:
            lines[place % len(lines)] += joint + typed
        (tmp_path / "record").write_bytes(b"\n".join(lines))
        check(tmp_path / "record")

    spoil()


def test_an_accent_after_an_escaped_character_does_not_merge_with_the_escape(tmp_path):
    (tmp_path / "record").write_text("players A\x1b\u0307 Ben", "utf-8")
    check(tmp_path / "record")
