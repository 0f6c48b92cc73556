"""What holds for every line of the packs that are shipped."""

import ast
import re
from pathlib import Path

import pytest

import companion
from companion.core.language import language_codes
from companion.core.ports import Effect, Part
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import SHIPPED_PACKS, load_pack
from companion.phrases.pack import check_lines

PACKS = {name: load_pack(name, PHRASE_FOLDERS) for name in SHIPPED_PACKS}
RUDE = re.compile(r"bitch|\bass|shit|fuck", re.IGNORECASE)

each_pack = pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)


def keys_in_the_source():
    sections = {"Refusal": "why", "warn": "why"}
    sections |= {s: s for s in ("say", "show", "why", "term", "teach", "caption", "remark")}
    for path in Path(companion.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and node.args:
                called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                first = node.args[0]
                for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    if called in sections and isinstance(key, ast.Constant):
                        yield f"{sections[called]}.{key.value}"


@each_pack
def test_every_event_has_its_lines(pack):
    wanted = set(keys_in_the_source())
    assert len(wanted) > 200
    wanted |= {f"term.line-{verb}" for verb in BOOK.verbs}
    wanted |= {f"term.{kind}-{rule}" for rule in BOOK.house_rules for kind in ("rule", "about")}
    wanted |= {f"term.{mode}" for mode in BOOK.modes}
    wanted |= {f"show.tally-{kind}" for kind in BOOK.tallied}
    wanted |= {f"why.{part}-{state}" for part in Part for state in ("failed", "back")}
    wanted |= {f"term.sound-{effect}" for effect in Effect}
    assert wanted - pack.lines.keys() == set()


@pytest.mark.parametrize("language", language_codes())
def test_a_remark_has_words_enough_for_three_rounds(language):
    lines = load_pack("traditional", PHRASE_FOLDERS, language).lines
    remarks = {key: set(each) for key, each in lines.items() if key.startswith("remark.")}
    assert len(remarks) > 40
    assert [key for key, each in remarks.items() if len(each) < 3] == []
    ruder = {key.removeprefix("rowdy.") for key in lines if key.startswith("rowdy.")}
    assert {f"remark.{name}" for name in ruder} < remarks.keys()


@each_pack
def test_a_pack_uses_only_known_keys_and_placeholders(pack):
    check_lines(pack.lines, PACKS["traditional"].lines, pack.language)
    lacking = PACKS["traditional"].lines.keys() - pack.lines.keys()
    assert [key for key in lacking if not key.startswith("rowdy.")] == []


def test_only_the_traditional_pack_is_rude():
    def rude(pack):
        return [line for lines in pack.lines.values() for line in lines if RUDE.search(line)]

    assert rude(PACKS["traditional"])
    assert rude(PACKS["clean"]) == []


@each_pack
def test_the_box_says_drink_and_never_what_is_in_it(pack):
    taboo = re.compile(
        r"beer|wine|vodka|booze|alcohol|drunk|sober|lightweight|drive", re.IGNORECASE
    )
    assert [line for lines in pack.lines.values() for line in lines if taboo.search(line)] == []


@each_pack
@pytest.mark.parametrize("key", ["drinks", "finish", "drink", "broke", "forfeit"])
def test_who_drinks_comes_first(pack, key):
    assert all(line.startswith("{name") for line in pack.lines[f"say.{key}"])
