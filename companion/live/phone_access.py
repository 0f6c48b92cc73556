"""Whether phones are let in, and which phone has which seat. Both outlast a restart."""

import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256

from companion.core.loop import Job
from companion.core.seats import Seats
from companion.core.text import fold
from companion.core.words import Player, Text, show
from companion.storage import Preferences

# No vowels, so it spells nothing, and no letter that looks like a digit or another letter.
CODE_LETTERS = "CDFGHJKMNPQRTVWXZ"
CODE_LENGTH = 6

GONE_AFTER = 20.0
"""A seat whose page has been closed for so many seconds is treated as one with no phone."""
_KEY = "phones"


@dataclass(frozen=True, slots=True)
class JoinCode:
    """What lets a browser in. The `code` is short and so is throttled; it buys the long `stamp`."""

    code: str
    stamp: str
    also: frozenset[str] = frozenset()
    """The digests of other cookies that will do, from before the code was changed."""


def digest(cookie: str) -> str:
    """What the box knows a browser by, so that nothing it saves can be used to pass for one."""
    return sha256(cookie.encode()).hexdigest()[:32]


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


@dataclass(frozen=True, slots=True)
class Guests:
    """Who was let in to a night, and where they sat."""

    join_code: JoinCode | None
    people: Mapping[str, tuple[int | None, str]]
    host: str | None


class PhoneAccess:
    """The join code, each phone's seat, and the host. Any thread may read the code and host.

    A phone stays with its person while they wait for the deal or have left, so it has their seat
    again whenever they have one.
    """

    def __init__(self, preferences: Preferences, clock: Callable[[], float]) -> None:
        self.join_code: JoinCode | None = None
        """None while phones are switched off."""
        self.invitation: Invitation | None = None
        self.problem = show("phones-looking")
        """Why there is no invitation, though phones are on."""
        self.on_switched: Job | None = None
        """Told when phones go on or off. None on a box that serves no pages."""
        self.people: Mapping[str, tuple[int | None, str]] = {}
        """By phone: the player's id, once they have one, and their name."""
        self.host: str | None = None
        """The phone that is the host's, for as long as it keeps its person."""
        self.unnamed: set[str] = set()
        """The phones that have yet to answer what their player is called."""
        self.open: set[str] = set()
        """The phones whose pages are open."""
        self._tvs: Counter[str] = Counter()
        self._preferences = preferences
        self._clock = clock
        self._started = clock()
        self._closed_at: dict[str, float] = {}
        match stored := preferences.get(_KEY):
            case {"door": code, "seats": dict(people), **rest}:
                self._restore(code, people, rest.get("also"))
        match stored:
            case {"host": host, "unnamed": list(unnamed)}:
                self.host = next((phone for phone in self.people if phone == host), None)
                self.unnamed = {phone for phone in self.people if phone in unnamed}

    def player(self, phone: str, seats: Seats) -> Player | None:
        who, _ = self.people.get(phone, (None, ""))
        return next((player for player in seats.players if player.id == who), None)

    def of(self, player: Player) -> str | None:
        return next((phone for phone, (who, _) in self.people.items() if who == player.id), None)

    def present(self, seats: Seats) -> frozenset[int]:
        """The players whose phones are open, or have been gone for only a moment."""
        phones = ((player.id, self.of(player)) for player in seats.players)
        return frozenset(who for who, phone in phones if phone and not self._gone(phone))

    def _gone(self, phone: str) -> bool:
        # Added up as the loop's timers are, so that no rounding puts it after the one that looks.
        due = self._closed_at.get(phone, self._started) + GONE_AFTER
        return phone not in self.open and self._clock() >= due

    def opened(self, phone: str) -> None:
        self.open.add(phone)

    def closed(self, phone: str) -> None:
        self.open.discard(phone)
        if phone in self.people:
            self._closed_at[phone] = self._clock()

    def tv_opened(self, browser: str) -> None:
        self._tvs[browser] += 1

    def tv_closed(self, browser: str) -> None:
        self._tvs -= Counter([browser])

    def switch_on(self) -> None:
        if not self.join_code:
            self._use(_new_code())

    def switch_off(self) -> None:
        self.people = {}
        self._use(None)

    def start_afresh(self) -> None:
        """For another night: every seat is free, and only the pages that are open stay in."""
        self.people = {}
        self._use(self.join_code and replace(_new_code(), also=frozenset({*self.open, *self._tvs})))

    def keep_seats(self, before: Guests, seats: Seats) -> None:
        """Seat the open phones again whose players are at the new table too, by name."""
        called = {phone: seats.called(name) for phone, (_, name) in before.people.items()}
        self.host = before.host
        self.seat(
            {k: (p.id, p.name) for k, p in called.items() if k in self.open and p and p.named}
        )

    @property
    def guests(self) -> Guests:
        return Guests(self.join_code, self.people, self.host)

    def go_back_to(self, before: Guests) -> None:
        """Whoever was in then, or has come in since, stays in."""
        old, new = before.join_code, self.join_code
        self.people, self.host = before.people, before.host
        self._use(
            replace(old, also=old.also | new.also | {digest(new.stamp)}) if old and new else new
        )

    def _use(self, join_code: JoinCode | None) -> None:
        self.join_code, self.invitation, self.problem = join_code, None, show("phones-looking")
        self.seat(self.people)
        if self.on_switched:
            self.on_switched()

    def reachable(self, news: Invitation | Text) -> None:
        """From the server: where the network can reach the box, or why it cannot."""
        if isinstance(news, Text):
            self.invitation, self.problem = None, news
        elif self.join_code and self.join_code.code == news.code:
            self.invitation = news

    def sit(self, phone: str, who: int | None, name: str, *, unnamed: bool = False) -> None:
        """In place of any other phone that this person had. Hosting does not come with it."""
        lost = [other for other, (_, called) in self.people.items() if fold(called) == fold(name)]
        self.unnamed |= {phone} if unnamed else set()
        others = {other: each for other, each in self.people.items() if other not in lost}
        self.seat(others | {phone: (who, name)})

    def named(self, phone: str) -> None:
        self.unnamed.discard(phone)
        self.seat(self.people)

    def make_host(self, phone: str | None) -> None:
        self.host = phone
        self.seat(self.people)

    def free(self, phone: str | None) -> None:
        self.seat({other: each for other, each in self.people.items() if other != phone})

    def follow(self, seats: Seats, *, renames: bool) -> None:
        """Keep ids and names current. Without `renames`, another name means another person."""

        def person(who: int | None, name: str) -> tuple[int | None, str]:
            known = renames and who is not None and seats.knows(who)
            player = seats.player(who or 0) if known else seats.called(name)
            return (player.id, player.name) if player else (None, name)

        # Somebody may take the name that a phone with no seat goes by. The seat stays with its own.
        seatless_first = sorted(self.people.items(), key=lambda each: each[1][0] is not None)
        found = {phone: person(*each) for phone, each in seatless_first}
        by_name = {fold(name): (phone, (who, name)) for phone, (who, name) in found.items()}
        if (people := dict(by_name.values())) != self.people:
            self.seat(people)

    def seat(self, people: Mapping[str, tuple[int | None, str]]) -> None:
        self.people = people
        code = self.join_code and [self.join_code.code, self.join_code.stamp]
        self.host = self.host if self.host in people else None
        self.unnamed &= people.keys()
        self._closed_at = {phone: at for phone, at in self._closed_at.items() if phone in people}
        stored = {"door": code, "seats": people, "host": self.host, "unnamed": sorted(self.unnamed)}
        also = sorted(self.join_code.also) if self.join_code else []
        if people or self.join_code or self._preferences.get(_KEY):
            self._preferences.set(_KEY, stored | {"also": also})

    def _restore(self, saved: object, people: dict[str, object], also: object) -> None:
        match saved:
            case [str(code), str(stamp)] if _is_a_code(code) and stamp.isascii() and stamp:
                digests = map(str, also) if isinstance(also, list) else ()
                self.join_code = JoinCode(code, stamp, frozenset(digests))
        by_name: dict[str, tuple[str, tuple[int | None, str]]] = {}
        for phone, person in people.items():
            match person:
                case [int() | None as who, str(name)]:
                    by_name.setdefault(fold(name), (phone, (who, name)))
        self.people = dict(by_name.values())


def _new_code() -> JoinCode:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return JoinCode(code, secrets.token_hex(16))


def _is_a_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS)
