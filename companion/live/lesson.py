"""What a game teaches: a lesson, a tip for each first time, and the reason for each verdict."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Picture
from companion.core.words import Player, Text, Value


def teach(key: str, /, **values: Value) -> Text:
    """A sentence of a lesson, a tip or a reason, which is both said and written."""
    return Text(f"teach.{key}", values)


def caption(key: str, /, **values: Value) -> Text:
    """The few words that go with a slide's pictures."""
    return Text(f"caption.{key}", values)


@dataclass(frozen=True, slots=True)
class Slide:
    """Sentences to say, and what the OLED, the seat lights and the pages show meanwhile."""

    sentences: tuple[Text, ...]
    caption: Text
    pictures: tuple[Picture, ...] = ()
    lit: tuple[Player, ...] = ()
    on_a_phone: tuple[Text, ...] = ()
    """In place of sentences that speak of the box's keys."""

    @property
    def for_a_phone(self) -> tuple[Text, ...]:
        return self.on_a_phone or self.sentences


def plain_slide(sentence: Text, *lit: Player, pictures: tuple[Picture, ...] = ()) -> Slide:
    """One whose sentence is its own caption."""
    return Slide((sentence,), sentence, pictures, lit)


@dataclass(frozen=True, slots=True)
class Explanation:
    """A verdict, and why it is so."""

    verdict: tuple[Slide, ...]
    reasons: tuple[Slide, ...]

    @property
    def slides(self) -> tuple[Slide, ...]:
        return self.verdict + self.reasons


def sentences(slides: Iterable[Slide]) -> tuple[Text, ...]:
    return tuple(sentence for slide in slides for sentence in slide.for_a_phone)


@dataclass(frozen=True, slots=True)
class Tip:
    """A sentence that a table hears once a night, with the OLED's `hint` while it is said."""

    sentence: Text
    hint: Text | None = None
    if_it_counts_aloud: bool = False
    """It is only for a table that has left the box to say every number."""


class Teacher:
    """One game's teaching, worked out from the night alone. This one has nothing to teach."""

    def lesson(self, night: Night) -> tuple[Slide, ...]:
        """Under 45 seconds of it, by the house rules in force."""
        return ()

    def tour(self, night: Night) -> tuple[Slide, ...]:
        """For somebody who reads on a phone, with no table waiting for it to end."""
        return self.lesson(night)

    def small_print(self, night: Night) -> tuple[Text, ...]:
        """What a rules card adds to the lesson."""
        return ()

    def tips(self, entry: Entry) -> Iterable[Tip]:
        """Those that the entry calls for, whether or not they have been told."""
        return ()

    def explain(
        self, night: Night, newest_first: Iterator[Entry], count: str | None
    ) -> Explanation | None:
        """The latest verdict among a game's entries, or the latest count with this reason.

        It speaks of people as they are in `night`, which may be later than any of the entries.
        """
        return None


def tips_in(teachers: Iterable[Teacher], entry: Entry) -> Iterator[Tip]:
    return (tip for teacher in teachers for tip in teacher.tips(entry))
