"""Text as people type and save it."""

import pytest

from companion.core.text import (
    FileError,
    escape,
    excerpt,
    fold,
    keyword,
    printable,
    read_text,
    tidy,
)

TEXT = "players Zoë “JOSÉ”\nleave JOSÉ\u00a0\n"


@pytest.fixture
def read(tmp_path):
    def read(data, most_bytes=10**7):
        (tmp_path / "file").write_bytes(data)
        return read_text(tmp_path / "file", most_bytes, "a few bytes")

    return read


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


FILES = {
    "record": "players {0} {1}\nleave {1}",
    "settings": '[night]\nnames = ["{0}", "{1}"]\n',
    "pack": '[say]\nwelcome = "{0} – and {1}…"\n',
    "key script": "# {0} and {1}\n3 go go 5 wild go\n",
}
WESTERN = ["Ana Ben", "Zoë Chloé", "É Ö", "Müller Weiß", "Þór Œdipe", "O’Brien Šárka"]
OTHERS = ["Łukasz Nguyễn", "Иван Νίκος", "李 さくら", "محمد שרה"]
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("kind", FILES)
def test_names_in_any_script_survive_each_encoding_that_can_hold_them(read, kind):
    for names in [*WESTERN, *OTHERS, "प्रिया 👩‍🚀"]:
        text = FILES[kind].format(*names.split())
        saved = [text.encode(), *(f"\ufeff{text}".encode(encoding) for encoding in MARKED)]
        if names in WESTERN + OTHERS:
            saved += [text.encode("utf-16-le"), text.encode("utf-16-be")]
        if names in WESTERN:
            saved.append(text.encode("cp1252"))
        assert [read(data) for data in saved] == [text] * len(saved)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(read, encoding):
    text = "flip r8\n" * 40_000 + "leave Zoë\n"
    assert read(text.encode(encoding)) == text


def test_decomposed_accents_are_composed_even_far_into_a_line(read):
    assert read(("e\u0308" * 500).encode()) == "ë" * 500
    assert read(("x" + "e\u0308" * 500).encode()) == "x" + "ë" * 500


@pytest.mark.parametrize(
    "data",
    [
        "à\n".encode() + "é\n".encode("cp1252"),
        b"one\r\x81\r",
        "\u0a0a\nx".encode("utf-16")[:-1],
    ],
)
def test_a_file_in_no_one_encoding_is_refused_with_its_line(read, data):
    with pytest.raises(FileError, match="Save the file as UTF-8") as caught:
        read(data)
    assert caught.value.line == 2


def test_one_byte_past_the_limit_is_refused(read):
    assert read(b"12345", 5) == "12345"
    with pytest.raises(FileError, match="the limit is a few bytes"):
        read(b"123456", 5)


@pytest.mark.parametrize(("name", "cause"), [("absent", "No such file"), ("", "Is a directory")])
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_text(tmp_path / name, 5, "five bytes")


def test_a_name_gets_single_plain_spaces_and_can_always_be_encoded():
    assert tidy(" Mary\u00a0\tZoe\u0308\n\ud800") == "Mary Zoë \ufffd"


def test_case_and_curly_quotes_make_no_other_name_but_an_accent_does():
    assert fold("O’BRIEN ZOE\u0308") == fold("o'brien zoë")
    assert fold("Zoe") != fold("Zoë")


@pytest.mark.parametrize("typed", ["Max_Seconds", " max seconds ", "MAX–SECONDS"])
def test_a_keyword_is_spelt_with_hyphens(typed):
    assert keyword(typed) == "max-seconds"


def test_nothing_steers_a_terminal_and_emoji_stay_whole():
    assert escape("\x1b[2J\x9b\u202e👩‍🚀") == "\\u001b[2J\\u009b\\u202e👩‍🚀"
    assert printable("\x01A\x00na\u202e👩‍🚀") == "Ana👩‍🚀"


def test_an_excerpt_is_short_and_safe():
    assert excerpt("\x07" + "a" * 99) == '"\\u0007' + "a" * 39 + '…"'


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "mac-roman"])
def test_a_file_that_is_not_unicode_is_named_with_the_encoding_it_was_read_as(
    read, caplog, encoding
):
    read("players Zoë José\n".encode(encoding))
    assert "file is not Unicode, and was read as Windows-1252." in caplog.text


@pytest.mark.parametrize("data", [b"", b"players Ana Ben", TEXT.encode(), TEXT.encode("utf-16")])
def test_a_file_in_unicode_is_read_without_a_word(read, caplog, data):
    read(data)
    assert not caplog.text
