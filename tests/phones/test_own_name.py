"""A player hears the name that they type, and can respell how it sounds."""

import json

import pytest

from tests.rigs.direct_pages import DirectPhone, seated


def heard(box):
    """The latest sentence that says a name."""
    box.press("wait")
    return [each for each in box.speaker.sentences if len(each.parts) > 1][-1]


def test_guests_who_type_their_names_at_once_each_hear_their_own(sit):
    box = sit(("Red", "Orange")).press("wait")
    red, orange = seated(box)
    red.tap("name", "field", "Siobhán"), orange.tap("name", "field", "Bo")
    box.press("wait")
    first, second = box.speaker.sentences[-2:]
    assert ("Siobhán" in first.parts, "Bo" in second.parts) == (True, True)
    assert red.news == ["Was your name said right? If not, respell it under More."]


def test_a_respelling_is_said_but_not_written_and_lasts_until_it_is_forgotten(sit):
    box = sit(("Siobhán", "Ben"))
    seated(box)[0].tap("sound", "field", "Shiv-awn")
    sentence = heard(box)
    assert ("Shiv-awn" in sentence.parts, "Siobhán" in sentence.text) == (True, True)

    box = sit(("Cy", "SIOBHÁN")).press("wait 0 7 go wait")
    assert any("Shiv-awn" in sentence.parts for sentence in box.speaker.sentences)
    (hers,) = seated(box, "SIOBHÁN")
    assert hers.labels("sound")[0] == "The box reads your name as “Shiv-awn”"
    hers.tap("sound", "sound-forget")
    assert "SIOBHÁN" in heard(box).parts


def test_a_name_that_the_voice_cannot_read_can_be_given_a_sound(sit):
    box = sit(("李娜", "Ben"))
    phone = seated(box)[0].tap("sound", "sound-hear")
    assert "Red" in heard(box).parts
    phone.tap("sound", "field", "Lee Nah")
    assert "Lee Nah" in heard(box).parts


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("李", "I cannot say that"), (" \x01", "I cannot say that"), ("b-en", "just like Ben")],
)
def test_a_sound_that_cannot_be_said_or_is_somebody_elses_is_refused(sit, typed, reason):
    box = sit(2)
    assert reason in seated(box)[0].tap("sound", "field", typed).notice
    assert box.table.settings.spoken_names.of(box.table.night.seats.players[0]) is None


@pytest.mark.parametrize("extra", [{}, {"spoken-names": {"ana": 7}}, {"spoken-names": ["x"]}])
def test_the_preferences_of_the_first_release_keep_their_seats(sit, tmp_path, extra):
    sit(2).close()
    phones = {"door": ["CDFGHJ", "0" * 32], "seats": {"ana": [0, "Ana"]}}
    stored = {"format": 1, "values": {"phones": phones, "names": ["Ana"], **extra}}
    (tmp_path / "preferences.json").write_text(json.dumps(stored))
    box = sit().press("go")
    ana = DirectPhone(box, "ana").tap("sound", "sound-hear")
    assert (ana.me, box.table.phones.host, "Ana" in heard(box).parts) == ("Ana", None, True)
