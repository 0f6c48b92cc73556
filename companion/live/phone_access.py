"""Whether phones are let in, and which phone has which seat. Both outlast a restart."""

import secrets
from dataclasses import dataclass, field

from companion.base.loop import Job
from companion.base.words import Player, Text, show
from companion.engine.action import Refusal
from companion.engine.table import Table
from companion.storage import Preferences

# No vowels, so it spells nothing, and no letter that looks like a digit or another letter.
CODE_LETTERS = "CDFGHJKMNPQRTVWXZ"
CODE_LENGTH = 6

_KEY = "phones"


@dataclass(frozen=True, slots=True)
class JoinCode:
    """What lets a browser in. The `code` is short and so is throttled; it buys the long `stamp`."""

    code: str
    stamp: str


@dataclass(frozen=True, slots=True)
class WifiInvitation:
    """How phones get onto the box's own Wi-Fi network."""

    name: str
    password: str
    modules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Invitation:
    """Where phones can reach the box."""

    address: str
    code: str
    modules: tuple[str, ...]
    """The rows of the QR code, with 1 for dark."""
    wifi: WifiInvitation | None = field(default=None, compare=False)
    """Set while the box is its own network. It follows from the address, and no page is sent it."""


class PhoneAccess:
    """The join code, each phone's seat, and the host. Any thread may read `join_code`."""

    def __init__(self, preferences: Preferences) -> None:
        self.join_code: JoinCode | None = None
        """None while phones are switched off."""
        self.invitation: Invitation | None = None
        self.problem = show("phones-looking")
        """Why there is no invitation, though phones are on."""
        self.on_switched: Job | None = None
        """Told when phones go on or off. None on a box that serves no pages."""
        self._preferences = preferences
        self._seats: dict[str, tuple[int, str]] = {}
        """By phone: the player's id, and their name as a check on it."""
        self.host: str | None = None
        """The phone that is the host's, for as long as it keeps its seat."""
        self.unnamed: set[str] = set()
        """The phones that have yet to answer what their player is called."""
        match stored := preferences.get(_KEY):
            case {"door": code, "seats": dict(seats)}:
                self._restore(code, seats)
        match stored:
            case {"host": host, "unnamed": list(unnamed)}:
                self.host = next((phone for phone in self._seats if phone == host), None)
                self.unnamed = {phone for phone in self._seats if phone in unnamed}

    @property
    def taken(self) -> set[int]:
        return {who for who, _ in self._seats.values()}

    def player(self, phone: str, table: Table) -> Player | None:
        return table.player(self._seats[phone][0]) if phone in self._seats else None

    def switch_on(self) -> None:
        if not self.join_code:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            self.join_code = JoinCode(code, secrets.token_hex(16))
            self._save(self._seats)
        if self.on_switched:
            self.on_switched()

    def switch_off(self) -> None:
        self.join_code, self.invitation, self.problem = None, None, show("phones-looking")
        self._save({})
        if self.on_switched:
            self.on_switched()

    def reachable(self, news: Invitation | Text) -> None:
        """From the server: where the network can reach the box, or why it cannot."""
        if isinstance(news, Text):
            self.invitation, self.problem = None, news
        elif self.join_code and self.join_code.code == news.code:
            self.invitation = news

    def sit(self, phone: str, player: Player, *, unnamed: bool = False) -> None:
        if player.id in self.taken:
            raise Refusal("seat-taken", name=player)
        if unnamed:
            self.unnamed.add(phone)
        self._save({**self._seats, phone: (player.id, player.name)})

    def named(self, phone: str) -> None:
        if phone in self.unnamed:
            self.unnamed.remove(phone)
            self._save(self._seats)

    def make_host(self, player: Player | None) -> None:
        """Make this player's phone the host's, in place of any other."""
        phones = {who: phone for phone, (who, _) in self._seats.items()}
        if player and player.id not in phones:
            raise Refusal("no-phone", name=player)
        self.host = phones[player.id] if player else None
        self._save(self._seats)

    def free(self, who: int) -> None:
        self._save({phone: seat for phone, seat in self._seats.items() if seat[0] != who})

    def free_all(self) -> None:
        if self._seats:
            self._save({})

    def follow(self, table: Table, *, renames: bool) -> None:
        """Drop whoever has gone. Without `renames`, another name means another person."""
        names = {player.id: player.name for player in table.players}
        seats = {
            phone: (who, names[who])
            for phone, (who, name) in self._seats.items()
            if who in names and (renames or names[who] == name)
        }
        if seats != self._seats:
            self._save(seats)

    def _save(self, seats: dict[str, tuple[int, str]]) -> None:
        self._seats = seats
        code = self.join_code and [self.join_code.code, self.join_code.stamp]
        self.host = self.host if self.host in seats else None
        self.unnamed &= seats.keys()
        self._preferences.set(
            _KEY, {"door": code, "seats": seats, "host": self.host, "unnamed": sorted(self.unnamed)}
        )

    def _restore(self, saved: object, seats: dict[str, object]) -> None:
        match saved:
            case [str(code), str(stamp)] if _is_a_code(code) and stamp.isascii() and stamp:
                self.join_code = JoinCode(code, stamp)
        for phone, seat in seats.items():
            match seat:
                case [int(who), str(name)] if who not in self.taken:
                    self._seats[phone] = (who, name)


def _is_a_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS)
