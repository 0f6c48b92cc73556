"""How players have respelt their names for the voice. The box remembers it by name."""

from companion.base.text import fold
from companion.base.words import Player
from companion.engine.action import Refusal
from companion.engine.grammar import LONGEST_NAME
from companion.engine.table import Table
from companion.phrases import Wording
from companion.phrases.labels import as_spoken, likeness
from companion.storage import Preferences

_KEY = "spoken-names"
_MOST_KEPT = 100


class SpokenNames:
    """The respellings from phones, which win over those of the settings file."""

    def __init__(self, preferences: Preferences, wording: Wording) -> None:
        self._preferences = preferences
        self._wording = wording
        stored = preferences.get(_KEY)
        self._sounds: dict[str, str] = {
            name: as_spoken(sound[:LONGEST_NAME])
            for name, sound in (stored.items() if isinstance(stored, dict) else ())
            if isinstance(sound, str) and as_spoken(sound[:LONGEST_NAME])
        }
        wording.respell_names(self._sounds)

    def of(self, player: Player) -> str | None:
        return self._sounds.get(fold(player.name))

    def respell(self, player: Player, typed: str, table: Table) -> None:
        """Raises `Refusal` unless the voice can say it, and it sounds like nobody else."""
        if not (sound := as_spoken(typed[:LONGEST_NAME])):
            raise Refusal("cannot-say")
        for other in table.everyone:
            if other.id != player.id and likeness(self._wording.spoken_name(other)) == likeness(
                sound
            ):
                raise Refusal("sounds-taken", name=other)
        self._keep(self._without(player) | {fold(player.name): sound})

    def forget(self, player: Player) -> None:
        self._keep(self._without(player))

    def _without(self, player: Player) -> dict[str, str]:
        return {name: sound for name, sound in self._sounds.items() if name != fold(player.name)}

    def _keep(self, sounds: dict[str, str]) -> None:
        self._sounds = dict(list(sounds.items())[-_MOST_KEPT:])
        self._wording.respell_names(self._sounds)
        self._preferences.set(_KEY, self._sounds)
