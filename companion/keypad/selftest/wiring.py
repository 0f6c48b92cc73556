"""Working out how a keypad is really wired from the keys that it sends."""

from collections.abc import Iterable, Mapping

from companion.base.keys import KEYPAD, Key
from companion.settings.model import KeypadSettings


def mended(keypad: KeypadSettings, sent: Mapping[Key, Key]) -> KeypadSettings | None:
    """The pins that would make each key send itself, or None if no order of them would.

    A key joins two pins, and what it sent tells which two. The pin of a row is the one that all of
    its keys share, and likewise for a column. That covers any order of the eight wires.
    """
    pins_of = {
        key: {keypad.rows[r], keypad.columns[c]}
        for r, row in enumerate(KEYPAD)
        for c, key in enumerate(row)
    }

    def shared(keys: Iterable[Key]) -> int | None:
        joined = [pins_of[sent[key]] for key in keys if sent.get(key) in pins_of]
        common = set.intersection(*joined) if len(joined) > 1 else set()
        return common.pop() if len(common) == 1 else None

    pins = [shared(line) for line in (*KEYPAD, *zip(*KEYPAD, strict=True))]
    if set(pins) != {*keypad.rows, *keypad.columns}:
        return None
    return keypad.model_copy(update={"rows": tuple(pins[:4]), "columns": tuple(pins[4:])})
