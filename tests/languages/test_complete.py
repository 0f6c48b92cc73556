"""Each language has every phrase, and `companion languages` says what a new one lacks."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import companion
from companion.app.doctor.translation import faults_of
from companion.core.language import language_codes, load_language
from companion.games import PHRASE_FOLDERS
from companion.phrases import load_pack
from tests.languages.speaking import OTHERS

RUDE = {"es": r"culo|perra|puto|mierda", "de": r"arsch|\bs(au|äue)\b|scheiß"}
POLISH_VERDICT = """
[say]
drinks = ["{names}: {n} {n:sekunda|sekundy|sekund}.", "{names}, {n} {n:sekunda|sekundy|sekund}!"]
"""


@pytest.mark.parametrize("code", language_codes())
def test_a_language_has_every_key_with_its_placeholders_and_every_line_fits(code):
    assert faults_of(load_language(code)) == []


@pytest.mark.parametrize("code", OTHERS)
def test_no_sentence_was_copied_from_the_english(code):
    english, own = (load_pack("traditional", PHRASE_FOLDERS, each).lines for each in ("en", code))
    copied = [line for key in english for line in own.get(key, ()) if line in english[key]]
    assert [line for line in copied if re.search(r"(?<![{\w])[a-z]+ [a-z]+\b", line)] == []


@pytest.mark.parametrize("code", RUDE)
def test_only_the_traditional_wording_is_rude(code):
    def rude(name):
        lines = load_pack(name, PHRASE_FOLDERS, code).lines.values()
        return [line for each in lines for line in each if re.search(RUDE[code], line, re.I)]

    assert rude("traditional")
    assert rude("clean") == []


@pytest.fixture
def polish(tmp_path):
    """A copy of the program with one more folder. Runs it, with this as the folder's phrases."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(companion.__file__).parent, tmp_path / "companion", ignore=ignored)
    folder = tmp_path / "companion/languages/pl"
    (folder / "traditional").mkdir(parents=True)
    declared = (folder.parent / "en/language.toml").read_text("utf-8")
    (folder / "language.toml").write_text(declared.replace('"English"', '"Polski"'), "utf-8")

    def run(phrases, *arguments):
        (folder / "traditional/box.toml").write_text(phrases, "utf-8")
        command = [sys.executable, "-m", "companion", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_a_new_folder_is_a_language_with_its_own_plurals_and_english_for_the_rest(polish, tmp_path):
    (tmp_path / "pl.toml").write_text('[voice]\nlanguage = "pl"')
    (tmp_path / "keys").write_text("wait 1 go wait 2 go wait 5 go wait")
    done = polish(
        POLISH_VERDICT,
        *("run", "--config", "pl.toml", "--data-dir", "data", "--keys", "keys", "--fast"),
        *("--no-web", "--players", "Ana,Ben", "--game", "ocho-rojo", "--trace", "trace"),
    )
    assert done.returncode == 0, done.stderr
    trace = (tmp_path / "trace").read_text("utf-8")
    assert re.findall(r"\d sekund\w*", trace) == ["1 sekunda", "2 sekundy", "5 sekund"]
    assert "Turn 1" in trace


def test_one_command_lists_what_a_language_lacks(polish):
    phrases = """
    break = "Przerwa."
    joined = ["Witaj!", "Witaj, {name}!"]
    left = ["Pa, {imie}.", "Pa."]
    jioned = "Witaj"
    volume = ["{n} {n:a|b|c|d}", "{n}"]
    [show]
    resume = "Czy kontynuować poprzedni wieczór przy stole?"
    sure = "確か?"
    """
    done = polish(POLISH_VERDICT + phrases, "languages", "pl")
    assert done.returncode == 1
    for fault in (
        'traditional: show.paused is missing. In English: "PAUSED"',
        "clean: term.lazy is missing",
        "say.break needs two lines",
        "say.joined leaves out {name}",
        "say.left has no placeholder {imie}",
        "Did you mean say.joined?",
        "Polski has one|few|many",
        "show.resume: too long for the screen",
        "show.sure: the screen's font has no か 確",
    ):
        assert fault in done.stdout
    assert "say.drinks " not in done.stdout
