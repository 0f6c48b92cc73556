"""Words typed on the digits: one press a letter for a name that is known, or else by multi-tap."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from companion.core.keys import Key
from companion.phrases.labels import base_letter

_SAME_LETTER_FOR = 1.2
_MOST_GUESSES = 3
"""At how a name ends. Somebody whose name is not listed is soon told so."""


@cache
def _digit(letter: str, on_keys: tuple[str, ...]) -> str:
    forms = (letter, base_letter(letter))
    return next((str(n) for form in forms for n, on in enumerate(on_keys) if form in on), "?")


@cache
def keys_of(word: str, on_keys: tuple[str, ...]) -> str:
    """The digits that spell it, with "?" for a character that none has."""
    return "".join(_digit(letter, on_keys) for letter in word.lower())


def capitalised(name: str) -> str:
    """As in O'Neil and Jo-Ann."""
    return "".join(
        letter.upper() if before in " -'" else letter
        for before, letter in zip(f" {name}", name, strict=False)
    )


@dataclass(frozen=True)
class Letters:
    """What has been typed so far. `on_keys` has the letters of each digit, from 0 to 9."""

    on_keys: tuple[str, ...]
    likely: Sequence[str]
    """The names to predict from. With none, or after +4, each letter is tapped until it shows."""
    digits: str = ""
    skipped: int = 0
    """How many of the predictions WILD has turned down."""
    spelt: str = ""
    tapping: tuple[Key, float] | None = None
    is_a_name: bool = True

    @cached_property
    def text(self) -> str:
        if not self.likely:
            return capitalised(self.spelt) if self.is_a_name else self.spelt.capitalize()
        return next(iter(self._predictions()[self.skipped :]), "") if self.digits else ""

    @property
    def not_listed(self) -> bool:
        """No name is left for these keys. More of them must not stray onto somebody else's."""
        return bool(self.likely and self.digits and not self.text)

    def _predictions(self) -> list[str]:
        """Names that the keys spell in full come before those that they only begin."""
        keyed = {name: keys_of(name, self.on_keys) for name in self.likely}
        begun = [name for name, digits in keyed.items() if digits.startswith(self.digits)]
        whole = [name for name in begun if keyed[name] == self.digits]
        return whole + [name for name in begun if name not in whole][:_MOST_GUESSES]

    def after(self, key: Key, now: float) -> Letters | None:
        """None if the key means nothing here."""
        if not self.likely:
            return self._tapped(key, now)
        if key is Key.PLUS4:
            return replace(self, likely=())
        if key is Key.WILD and self.text:
            return replace(self, skipped=self.skipped + 1)
        if key.digit is None or self.not_listed:
            return None
        return replace(self, digits=self.digits + key, skipped=0)

    def _tapped(self, key: Key, now: float) -> Letters | None:
        if key.digit is None:
            return replace(self, tapping=None) if key is Key.WILD else None
        letters = self.on_keys[key.digit]
        if self.tapping and self.tapping[0] is key and now - self.tapping[1] < _SAME_LETTER_FOR:
            following = letters[(letters.index(self.spelt[-1]) + 1) % len(letters)]
            return replace(self, spelt=self.spelt[:-1] + following, tapping=(key, now))
        return replace(self, spelt=self.spelt + letters[0], tapping=(key, now))
