"""How players have respelt their names for the voice. The box remembers it by name."""

from companion.core.action import Refusal
from companion.core.grammar import LONGEST_NAME
from companion.core.seats import Seats
from companion.core.text import fold
from companion.core.words import Player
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
        self._sounds = self._stored()
        wording.respell_names(self._sounds)

    def _stored(self) -> dict[str, str]:
        """A restored backup may add to these while the box runs."""
        stored = self._preferences.get(_KEY)
        return {
            name: as_spoken(sound[:LONGEST_NAME])
            for name, sound in (stored.items() if isinstance(stored, dict) else ())
            if isinstance(sound, str) and as_spoken(sound[:LONGEST_NAME])
        }

    def of(self, player: Player) -> str | None:
        return self._sounds.get(fold(player.name))

    def checked(self, player: Player, typed: str, seats: Seats) -> str:
        """Raises `Refusal` unless the voice can say it, and it sounds like nobody else."""
        if not (sound := as_spoken(typed[:LONGEST_NAME])):
            raise Refusal("cannot-say")
        for other in seats.everyone:
            if other.id != player.id and likeness(self._wording.spoken_name(other)) == likeness(
                sound
            ):
                raise Refusal("sounds-taken", name=other)
        return sound

    def respell(self, player: Player, sound: str) -> None:
        self._keep(self._without(player.name) | {fold(player.name): sound})

    def forget(self, name: str) -> list[str]:
        """Returns what the voice may have said for the name."""
        said = [as_spoken(name), *filter(None, [self._sounds.get(fold(name))])]
        self._keep(self._without(name))
        return said

    def _without(self, name: str) -> dict[str, str]:
        return {other: sound for other, sound in self._stored().items() if other != fold(name)}

    def _keep(self, sounds: dict[str, str]) -> None:
        self._sounds = dict(list(sounds.items())[-_MOST_KEPT:])
        self._wording.respell_names(self._sounds)
        self._preferences.set(_KEY, self._sounds)
