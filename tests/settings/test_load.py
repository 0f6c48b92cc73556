import codecs
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from msgspec import convert

from companion.core.errors import UserError
from companion.games import BOOK
from companion.phrases import SHIPPED_PACKS
from companion.settings.load import (
    default_cache_dir,
    default_config_path,
    default_data_dir,
    load_settings,
)
from companion.settings.model import Settings

TYPED = """\
# Zoë's box
[rules]
max-seconds = 20
shot-option = false
several-wdf = "split"

[night]
names = ["Zoë", "Mary Ann"]

[sound]
count-style = "one-two"

[voice.spoken-names]
"Zoë_B" = "Zo ee"

[display]
address = 0x3D
upside-down = true
"""
MEANT = convert(
    {
        "rules": {"max-seconds": "20", "shot-option": "off", "several-wdf": "split"},
        "night": {"names": ["Zoë", "Mary Ann"]},
        "sound": {"count-style": "one-two"},
        "voice": {"spoken-names": {"Zoë_B": "Zo ee"}},
        "display": {"address": 0x3D, "upside-down": True},
    },
    Settings,
)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path, BOOK.house_rules)

    return load


@pytest.fixture
def refusal(load, tmp_path):
    def refusal(content):
        with pytest.raises(UserError) as caught:
            load(content)
        assert str(caught.value).startswith(str(tmp_path / "box.toml"))
        return str(caught.value).removeprefix(str(tmp_path / "box.toml"))

    return refusal


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for kind in ("CONFIG", "DATA", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    return tmp_path


def swapped(*pairs):
    text = TYPED
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


SAVED = {
    "plainly": TYPED,
    "with a byte-order mark": codecs.BOM_UTF8 + TYPED.encode(),
    "with CRLF": swapped("\n", "\r\n"),
    "as UTF-16": TYPED.encode("utf-16"),
    "as Windows-1252": TYPED.encode("cp1252"),
    "with decomposed accents": unicodedata.normalize("NFD", TYPED),
    "with tabs and blank rows": swapped(" = ", "\t=\t", "\n", "\n \n\t"),
    "with no-break spaces": swapped(" ", "\u00a0"),
    "with curly quotes": swapped(' "', " “", '["', "[“", '\n"', "\n“", '"', "”"),
    "with single curly quotes": swapped('"split"', "‘split’", '"Zoë"', "‘Zoë’"),
    "with one quote curled": swapped('"split"', '"split”', '"one-two"', '“one-two"'),
    "in capitals": swapped("[rules]", "[RULES]", "max-s", "Max-S", "split", "Split", "0x", "0X"),
    "with underscores": swapped("-", "_"),
    "with a word processor's dashes": swapped("-", "–"),
    "with Python's True": swapped("true", "True", "false", "FALSE"),
    "with on and off": swapped("true", "on", "false", "Off"),
    "with yes and no in quotes": swapped("true", '"yes"', "false", '"no"'),
    "with bare words": swapped('"split"', "split", '"Zoë"', "Zoë", '"Zoë_B"', "Zoë_B"),
    "with numbers in quotes": swapped("20", '"20"', "0x3D", '"0x3D"'),
    "with a dotted key": 'sound.count-style = "one-two"\n'
    + swapped('[sound]\ncount-style = "one-two"', ""),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_means_the_same_however_it_was_saved(load, how):
    assert load(SAVED[how]) == MEANT


def test_what_is_inside_quotes_is_left_alone(load):
    names = ["O’Brien", "“Ace” #1", "True", "[[[[[[[[[[[[", "9" * 40]
    listed = ",\n".join(f'"{name}"' for name in names)
    night = load(f"[night]\nnames = [{listed}, ‘D’Arcy’, '''it's''']").night
    assert night.names == (*names, "D’Arcy", "it's")


def test_digits_in_quotes_are_a_number_only_where_one_is_wanted(load):
    settings = load('keypad.rows = ["05", "6", 13, 26]\nsound.device = "1"\nnight.names = ["7"]')
    assert settings.keypad.rows == (5, 6, 13, 26)
    assert (settings.sound.device, settings.night.names) == ("1", ("7",))


def test_names_that_differ_in_case_keep_their_own_spoken_forms(load):
    voice = load('[Voice.Spoken_Names]\nAJ = "Ay Jay"\naj = "adge"').voice
    assert voice.spoken_names == {"AJ": "Ay Jay", "aj": "adge"}


MISTAKES = {
    "[sound]\n\nvolum = 3": "line 3: sound.volum is not a setting. Did you mean volume?",
    "[soud]": "line 1: soud is not a section. Did you mean sound?",
    "[zzz]": "line 1: zzz is not a section. The sections are rules, night, sound,",
    "[dome]\nzzz = 1": "line 2: dome.zzz is not a setting. [dome] takes enabled, pin.",
    "volume = 3": "line 1: volume is not a setting. Put volume under [sound].",
    "[web]\npin = 4": "line 2: web.pin is not a setting. Put pin under [dome] or [buzzer].",
    "[night]\ntrades = true": "line 2: night.trades is not a setting. Put trades under [rules].",
    "[web]\nvolme = 1": "web.volme is not a setting. Did you mean volume, under [sound]?",
    "[rules]\nmax-secs = 9": "line 2: rules.max-secs is not a setting. Did you mean max-seconds?",
    "sound = 3": "line 1: sound is a section. Write [sound]",
    "[[sound]]": "line 1: sound is a section. Write [sound]",
    "[Sound]\nVolume = 11": "line 2: sound.volume must be a whole number from 0 to 10, not 11.",
    "[sound]\nvolume = true": "sound.volume must be a whole number from 0 to 10, not true.",
    "\nsound = { volume = 1.5 }": "line 2: sound.volume must be a whole number from 0 to 10, not 1",
    '[buzzer]\nkind = "loud"': 'buzzer.kind must be "active" or "passive", not "loud".',
    "[dome]\nenabled = 1": "dome.enabled must be true or false, not 1.",
    "[gpio]\nchip = -1": "gpio.chip must be a whole number from 0 to 999, not -1.",
    "[display]\naddress = 0x78": "display.address must be an I2C address from 0x03 to 0x77",
    "[keypad]\nrows = [5, 6]": "keypad.rows must be a list of 4 in square brackets",
    "[keypad]\nrows = [5, 6, 13, 37]": "each a whole number from 0 to 27, not 37.",
    '[night]\nnames = [" "]': "each text in quotes of 1 to 40 characters",
    "[voice.spoken-names]\nAna = 3": "voice.spoken-names must be a table of names, each given text",
    '[voice]\npack = "clean."': 'not "clean.". Did you mean clean?',
    '[voice]\npack = "claen"': 'not "claen". Did you mean clean?',
    '[voice]\npack = "a\\u0000.toml"': "line 2: voice.pack must be traditional, clean or a path",
    "[rules]\nmax-seconds = 31": "rules.max-seconds must be a whole number from 5 to 30, not 31.",
    "[rules]\nmax-seconds = 20.0": "max-seconds must be a whole number from 5 to 30, not 20.0.",
    "[rules]\nmax-seconds = true": "max-seconds must be a whole number from 5 to 30, not true.",
    "[rules]\ntrades = [true]": "line 2: rules.trades must be on or off, not a list of 1.",
    "[rules.trades]": "line 1: rules.trades must be on or off, not a table.",
    "[rules]\ndeck-size = 2020-01-01": "from 20 to 224, not 2020-01-01.",
    "[rules]\nmax_seconds = 9\nMax-Seconds = 8": "line 3: rules.max-seconds is given twice",
    "[sound]\n[SOUND]": "line 2: sound is given twice",
    "[dome]\npin = 4\npin = 7": 'line 3: "pin = 7" is given twice.',
    "[dome]\npin: 4": 'line 2: "pin: 4" cannot be read',
    '[sound]\ndevice = "USB\n': 'line 2: "device = "USB" cannot be read',
    "[keypad]\nrows = [5, 6,\n": 'line 2: "rows = [5, 6," cannot be read',
    '"\\u001b[2J" = 1': "\\u001b[2j is not a setting.",
}


@pytest.mark.parametrize("typed", MISTAKES)
def test_a_mistake_is_named_with_its_remedy(refusal, typed):
    assert MISTAKES[typed] in refusal(typed)


@pytest.mark.parametrize(
    ("start", "filler", "cause"),
    [
        ("a = ", "[", "nested more deeply"),
        ("a = ", "{a=", "nested more deeply"),
        ("", "a.", "nested more deeply"),
        ("", '"a" . ', "nested more deeply"),
        ("[web]\nport = ", "9", "too large for any setting"),
        ("[web]\nport = 0x", "f", "too large for any setting"),
        ("[web]\nport = -", "1_", "too large for any setting"),
        ("a = ", '"\\', "cannot be read"),
        ("a = ", '"”\\', "cannot be read"),
        ("a = ", "‘a", "cannot be read"),
        ("", "x", "cannot be read"),
    ],
)
def test_a_file_of_one_thing_over_and_over_is_refused_in_a_line(refusal, start, filler, cause):
    message = refusal(start + filler * (250_000 // len(filler.encode())))
    assert cause in message
    assert len(message) < 250


def test_256_kb_is_read_and_a_byte_more_is_not(load, refusal):
    assert load("#" * 256 * 1024) == Settings()
    assert "the limit is 256 KB" in refusal("#" * (256 * 1024 + 1))


def test_a_file_with_no_end_is_refused():
    with pytest.raises(UserError, match="the limit is 256 KB"):
        load_settings(Path("/dev/zero"), BOOK.house_rules)


PIECES = [*"[]{}=.,\"'“”‘’#\\\n\n  \0", '"""', "sound", "rules", "volume", "trades", "voice"]
PIECES += ["pack", "spoken-names", "[night]\nnames=", "[rules]\ntrades=", "True", "on", "1", "é"]


@hypothesis_settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=12))
def test_a_cat_on_the_keyboard_gets_settings_or_a_message(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "cat.toml"
    path.write_text("".join(pieces), "utf-8")
    try:
        outcome = load_settings(path, BOOK.house_rules)
    except UserError as error:
        outcome = str(error)
    assert isinstance(outcome, Settings) or (outcome.startswith(str(path)) and "\n" not in outcome)


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("[dome]\npin = 12", "dome.pin (the dome)", "buzzer.pin (the buzzer)"),
        ("[dome]\npin = 3", "display.bus (I2C clock)", "dome.pin (the dome)"),
        ("[dome]\npin = 0", "the Pi's ID EEPROM data", "dome.pin (the dome)"),
        ('[sound]\nboard = "i2s"\n[dome]\npin = 18', "sound.board (I2S bit clock)", "dome.pin"),
        ("[keypad]\nrows = [5, 6, 5, 26]", "keypad.rows (row 1)", "keypad.rows (row 3)"),
        ("[lights]\nenabled = true\ndata = 22", "keypad.columns (column 1)", "lights.data"),
    ],
)
def test_a_pin_with_two_uses_is_refused_with_both_named(refusal, typed, first, second):
    assert f"has two uses: {first} and {second}" in refusal(typed)


def test_a_part_that_is_off_gives_up_its_pin(load):
    assert load("[buzzer]\nenabled = false\n[dome]\npin = 12").dome.pin == 12


def test_a_pack_is_found_beside_the_settings_whatever_the_working_directory(home, monkeypatch):
    (home / "box").mkdir()
    (home / "box/box.toml").write_text('[voice]\npack = "packs/Ours.toml"')
    monkeypatch.chdir(home)
    settings = load_settings(Path("box/box.toml"), BOOK.house_rules)
    assert settings.voice.pack == str(home / "box/packs/Ours.toml")


def test_a_pack_may_be_shipped_or_anywhere(load, home):
    for name in SHIPPED_PACKS:
        assert load(f'voice.pack = "{name.title()}"').voice.pack == name
    assert load('voice.pack = "/srv/ours.toml"').voice.pack == "/srv/ours.toml"
    assert load('voice.pack = "~/ours.toml"').voice.pack == str(home / "ours.toml")


def test_a_new_user_needs_no_file_and_theirs_is_found_once_written(home):
    assert default_config_path() == home / "config/table-companion/settings.toml"
    assert default_data_dir() == home / "data/table-companion"
    assert default_cache_dir() == home / "cache/table-companion"
    assert load_settings(None, BOOK.house_rules) == Settings()
    default_config_path().parent.mkdir(parents=True)
    default_config_path().write_text(TYPED, "utf-8")
    assert load_settings(None, BOOK.house_rules) == MEANT


def test_a_file_that_was_meant_to_be_there_is_missed(home):
    with pytest.raises(UserError, match=r"gone\.toml: Cannot read the file: No such file"):
        load_settings(home / "gone.toml", BOOK.house_rules)
    default_config_path().parent.mkdir(parents=True)
    default_config_path().symlink_to(home / "gone.toml")
    with pytest.raises(UserError, match=r"settings\.toml: Cannot read the file"):
        load_settings(None, BOOK.house_rules)
