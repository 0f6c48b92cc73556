"""House rules: the choices that a table makes for itself."""

from dataclasses import dataclass

from companion.core.grammar import Malformed, whole_number
from companion.core.text import excerpt, keyword

ON_OFF = ("on", "off")
_SWITCH = {"true": "on", "yes": "on", "false": "off", "no": "off"}


@dataclass(frozen=True, slots=True)
class HouseRule:
    """Values are words, as the record spells them, whether `allowed` holds words or numbers."""

    name: str
    default: str
    allowed: range | tuple[str, ...] = ON_OFF

    def read(self, word: str) -> str:
        if isinstance(self.allowed, range):
            least, most = self.allowed[0], self.allowed[-1]
            number = whole_number(word, least, most)
            if number is not None:
                return str(number)
            expected = f"a whole number from {least} to {most}"
        else:
            value = _SWITCH.get(keyword(word), keyword(word))
            if value in self.allowed:
                return value
            expected = " or ".join(self.allowed)
        raise Malformed(f"{self.name} must be {expected}, not {excerpt(word)}.")
