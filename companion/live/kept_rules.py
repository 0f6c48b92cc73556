"""The house rules with which a night opens."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from companion.core.grammar import Malformed
from companion.core.house import HouseRule
from companion.storage import Preferences

_KEY = "house-rules"


class KeptRules:
    """Those of the settings file, under those that a table has kept from the menu.

    As with the volume, the menu's choice wins until the file's own value is changed.
    """

    def __init__(
        self,
        preferences: Preferences,
        rules: Mapping[str, HouseRule],
        configured: Mapping[str, str],
    ) -> None:
        self._preferences = preferences
        self._rules = rules
        self._configured = {name: rule.default for name, rule in rules.items()} | dict(configured)

    @property
    def for_a_new_night(self) -> dict[str, str]:
        """A value for every rule."""
        return self._configured | self._kept()

    def keep(self, values: Iterable[tuple[str, str]]) -> None:
        kept = (self._kept() | dict(values)).items()
        stored = {
            name: {"value": value, "configured": self._configured[name]}
            for name, value in kept
            if value != self._configured[name]
        }
        self._preferences.set(_KEY, stored)

    def _kept(self) -> dict[str, str]:
        stored, kept = self._preferences.get(_KEY), {}
        for name, choice in stored.items() if isinstance(stored, dict) else ():
            match choice:
                case {"value": str(value), "configured": str(configured)}:
                    if configured == self._configured.get(name):
                        with suppress(Malformed):
                            kept[name] = self._rules[name].read(value)
        return kept
