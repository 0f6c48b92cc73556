"""A phrase that is missing would stop a key, even one on a screen that no crowd has reached."""

import ast
import re
from pathlib import Path

import companion
from companion.games import PHRASE_FOLDERS
from companion.phrases import SHIPPED_PACKS, load_pack
from companion.phrases.template import placeholders

SECTIONS = {
    name: name for name in ("say", "show", "why", "tell", "term", "teach", "caption", "page")
}
SECTIONS["Refusal"] = "why"


def patterns(key):
    """What the expression may come to. The gaps of an f-string may be anything."""
    match key:
        case ast.Constant(str(text)):
            return [re.escape(text)]
        case ast.IfExp():
            return patterns(key.body) + patterns(key.orelse)
        case ast.JoinedStr(parts):
            return ["".join(p[0] if len(p := patterns(part)) == 1 else ".*" for part in parts)]
    return []


def uses():
    for path in Path(companion.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name(name), [key], values) if name in SECTIONS:
                    given = {value.arg for value in values}
                    for pattern in patterns(key):
                        yield f"{path.name}:{node.lineno}", rf"{SECTIONS[name]}\.{pattern}", given


def test_every_phrase_that_the_code_names_is_in_both_packs_and_can_be_filled():
    packs = [load_pack(name, PHRASE_FOLDERS) for name in SHIPPED_PACKS]
    found = list(uses())
    assert len(found) > 200
    for place, pattern, given in found:
        for pack in packs:
            keys = list(filter(re.compile(pattern).fullmatch, pack.lines))
            assert keys, f"{place}: {pattern} is not in {pack.name}"
            if ".*" not in pattern and None not in given:
                for line in pack.lines[keys[0]]:
                    assert placeholders(line) <= given, f"{place}: {line}"
