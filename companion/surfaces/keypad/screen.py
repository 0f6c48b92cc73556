"""One ask at the keys: what each key would mean, and what the OLED shows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from companion.core.keys import Key
from companion.core.pictures import Icon
from companion.core.seats import Seats
from companion.core.words import Player, Text, say, show, term
from companion.live.asks import Answer, Ask, Number, Option, Players, Words
from companion.live.board import Count, Row
from companion.live.dialogue import Dialogue
from companion.surfaces.keypad.letters import Letters
from companion.surfaces.keypad.view import View, lights_of

_LONGEST_SHOWN = 17


@dataclass(frozen=True, slots=True)
class Typed:
    """What has been pressed on a screen that is not yet an answer."""

    page: int = 0
    digits: str = ""
    letters: Letters | None = None


@dataclass(frozen=True)
class Screen:
    """A dialogue as the keys meet it. `card_keys` are those of the game in hand."""

    dialogue: Dialogue
    seats: Seats
    card_keys: frozenset[Key]
    on_keys: tuple[str, ...]
    """The letters of each digit."""
    typed: Typed = Typed()

    @property
    def ask(self) -> Ask:
        return self.dialogue.ask

    @cached_property
    def takes_cards(self) -> bool:
        return any(option.card for option in self.ask.options)

    @property
    def digits_pick(self) -> bool:
        return isinstance(self.ask.input, Players) and not self._kept_for_cards(Key.ONE)

    def _kept_for_cards(self, key: Key) -> bool:
        """A card key is a card: it answers nothing else that the box has raised by itself."""
        raised = self.dialogue.raised_by_the_box and not self.ask.picks_by_card_keys
        return key in self.card_keys and (raised or self.takes_cards)

    # What a key means

    def option(self, key: Key) -> Option | None:
        if self.letters and (key is not Key.GO or self.letters.text or self.letters.not_listed):
            return None
        option = next((o for o in self.ask.options if key in o.keys), None) or self._listed.get(key)
        return None if option and not option.card and self._kept_for_cards(key) else option

    def picked(self, key: Key) -> Player | None:
        """Whoever the key names, if this is a screen for picking. They may not be on offer."""
        if not isinstance(self.ask.input, Players) or not (key.button or self.digits_pick):
            return None
        everyone = (*self.ask.input.among, *self.seats.players)
        return next((player for player in everyone if player.seat == key.seat), None)

    def read(self, key: Key, now: float) -> Answer | Typed | None:
        """An answer, or a change to what is typed, or None if it means nothing here."""
        if option := self.option(key):
            return Answer(option.id)
        if player := self.picked(key):
            return Answer(value=player.id)
        match self.ask.input:
            case Number(allowed):
                return self._number(key, allowed)
            case Words(longest=longest) if letters := self.letters:
                if key is Key.GO:
                    return Answer(value=letters.text.strip()) if letters.text.strip() else None
                after = letters.after(key, now)
                return Typed(letters=after) if after and len(after.text) <= longest else None
            case Words(at_the_keys=True) if key is Key.ONE and not self._page:
                return Typed(letters=self._blank_letters)
        turns = key is self._page_key and self._pages > 1
        return replace(self.typed, page=self._page + 1) if turns else None

    @property
    def closes_at_go(self) -> bool:
        """Whether it is a list with nothing more for GO to do."""
        is_a_list = not (self.dialogue.raised_by_the_box or self.letters or self.takes_cards)
        return (
            is_a_list and not isinstance(self.ask.input, Players) and self.dialogue.slot == "menu"
        )

    def _number(self, key: Key, allowed: range) -> Answer | Typed | None:
        digits = self.typed.digits
        if key.digit is not None and len(digits) < max(2, len(str(allowed[-1]))):
            return Typed(digits=digits + key)
        return Answer(value=int(digits)) if key is Key.GO and digits else None

    @cached_property
    def letters(self) -> Letters | None:
        """Words are typed at once, unless there is a list to choose from first."""
        at_once = (
            isinstance(self.ask.input, Words) and self.ask.input.at_the_keys and not self._free
        )
        return self.typed.letters or (self._blank_letters if at_once else None)

    @property
    def _blank_letters(self) -> Letters:
        assert isinstance(self.ask.input, Words)
        likely = self.ask.input.likely()
        return Letters(self.on_keys, likely, is_a_name=bool(likely))

    @cached_property
    def _free(self) -> list[Option]:
        """The options that have no key of their own."""
        return [option for option in self.ask.options if option.label and not option.keys]

    @property
    def _first_row(self) -> int:
        """Where words may be typed too, that is the list's first entry."""
        return int(isinstance(self.ask.input, Words) and self.ask.input.at_the_keys)

    @property
    def _pages(self) -> int:
        return max(1, -(-(self._first_row + len(self._free)) // self.ask.per_page))

    @property
    def _page(self) -> int:
        """A list opens at the entry that is chosen."""
        chosen = next((at for at, o in enumerate(self._free, self._first_row) if o.chosen), 0)
        return (self.typed.page or chosen // self.ask.per_page) % self._pages

    @property
    def _page_key(self) -> Key:
        return Key.ZERO if any(Key.GO in option.keys for option in self.ask.options) else Key.GO

    @cached_property
    def _listed(self) -> dict[Key, Option]:
        """The options on this page, by digit."""
        size, rows = self.ask.per_page, [*[None] * self._first_row, *self._free]
        on_page = enumerate(rows[self._page * size :][:size], 1)
        free = {Key(str(n % 10)): option for n, option in on_page if option}
        own = (o for o in self.ask.options if o.label and o.keys and not o.card)
        return free | {o.keys[0]: o for o in own if o.keys[0].digit is not None}

    # What is shown and said

    @property
    def help(self) -> Text:
        if letters := self.letters:
            predicted = "help-not-listed" if letters.not_listed else "help-predicted"
            return say(predicted if letters.likely else "help-letters")
        kind = {Players: "pick", Number: "number"}.get(type(self.ask.input), "list")
        return self.ask.help or say(f"help-{kind}")

    def view(self) -> View:
        ask = self.ask
        hint = ask.hint or show("hint-list")
        view = View(hint, ask.prompt, ask.corner, ask.big, ask.lines, ask.pictures, ask.rows)
        view = replace(view, places=ask.places, code=ask.code, lights=lights_of(ask.lit or ()))
        if ask.count:
            return self._count(ask.count, hint)
        if letters := self.letters:
            return _spelling(view, letters, can_skip=self.option(Key.GO) is not None)
        if isinstance(ask.input, Number):
            allowed, digits = ask.input.allowed, self.typed.digits
            lines = ask.lines or (show("range", least=allowed[0], most=allowed[-1]),)
            big = f"{digits}_" if digits or ask.big == "" else ask.big
            return replace(view, hint=ask.hint or show("hint-number"), big=big, lines=lines)
        if ask.big or ask.code or ask.rows or self.takes_cards:
            return view
        return (
            self._players(view, ask.input) if isinstance(ask.input, Players) else self._list(view)
        )

    def _players(self, view: View, players: Players) -> View:
        rows = tuple(
            Row(
                p.seat % 10,
                p,
                players.notes.get(p.id, ""),
                p.id in players.chosen,
                players.pictures.get(p.id),
            )
            for p in players.among
        )
        return replace(
            view,
            hint=self.ask.hint or show("hint-pick"),
            items=rows,
            lines=(show("none"),),
            lights=lights_of(players.among if self.ask.lit is None else self.ask.lit),
            strangers=tuple(p for p in players.among if p not in self.seats.players),
        )

    def _list(self, view: View) -> View:
        rows = [Row(1, show("type-a-name"))] * (self._first_row and not self._page)
        rows += [
            Row(key.value, o.label, o.value, bool(o.chosen), beside=o.beside)
            for key, o in self._listed.items()
        ]
        more, page = self._pages > 1, "page" if self._page_key is Key.GO else "page-by-zero"
        return replace(
            view,
            hint=self.ask.hint or show("hint-more" if more else "hint-list"),
            corner=show(page, n=self._page + 1, of=self._pages) if more else view.corner,
            items=tuple(rows),
            lines=view.lines or (show("none"),) * (not view.pictures),
            strangers=tuple(o.label for o in self._free if isinstance(o.label, Player)),
        )

    def _count(self, count: Count, hint: Text) -> View:
        # A frame before "one" would hold up the frame for it.
        if count.number or count.paused or count.timer:
            drinkers = self.seats.each(who for who, left in count.left.items() if left)
            return View(
                hint,
                corner=show("paused") if count.paused else show("of", n=count.length),
                big=max(1, count.number or 0),
                bar=count.to_come / count.length,
                lines=(show("timer"),) if count.timer else drinkers,
                lights=lights_of(drinkers),
            )
        players, lengths = self.seats.each(count.seconds), set(count.seconds.values())
        hint = hint if count.number is None else show("hint-verdict")
        view = View(
            hint, term(f"count-{count.reason}"), pictures=(Icon.CUP,), lights=lights_of(players)
        )
        if len(lengths) == 1:
            return replace(view, big=show("seconds", n=lengths.pop()), lines=(players,))
        return replace(view, items=tuple(Row("", p, count.seconds[p.id]) for p in players))


def _spelling(view: View, letters: Letters, *, can_skip: bool) -> View:
    text, view = letters.text, replace(view, lines=(show("letters-1"), show("letters-2")))
    if not letters.likely:
        hint = show("hint-letters" if text else "hint-taps")
        return replace(view, hint=hint, big=f"{text}_"[-_LONGEST_SHOWN:])
    if text:
        guess = Player(-1, text, 0)  # so that a long one is cut as names are
        return replace(view, hint=show("hint-predicted"), big=guess, strangers=(guess,))
    if letters.not_listed:
        lines = (show("not-listed-detail"),)
        return replace(view, hint=show("hint-spell"), big=show("not-listed"), lines=lines)
    hint = show("hint-spell-or-skip" if can_skip else "hint-spell")
    return replace(view, hint=hint, big=show("one-press-a-letter"))
