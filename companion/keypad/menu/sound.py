"""Volume, count style, voice and wording."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.base.loop import Job
from companion.base.words import Text, say, show, term
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Choice, Menu

if TYPE_CHECKING:
    from companion.keypad.panel import Panel


def sound(panel: Panel) -> Screen:
    taste = panel.taste

    def heard(change: Job, sample: Callable[[], Text]) -> Job:
        def choose() -> None:
            change()
            panel.say(sample())

        return choose

    def volume(steps: int) -> Job:
        return heard(
            lambda: taste.volume.turn(steps, round_again=False),
            lambda: say("volume", n=taste.volume.value),
        )

    def choices() -> list[Choice]:
        style = taste.count_style
        # Piper's names start with a language, as in en_US-ljspeech-medium.
        voice = taste.voice.value.partition("-")[2] or taste.voice.value
        return [
            Choice(show("quieter"), volume(-1)),
            Choice(show("louder"), volume(+1), taste.volume.value),
            Choice(
                show("count-style"),
                heard(style.turn, lambda: say("read", words=term(f"style-{style.value}"))),
                term(f"style-{style.value}"),
            ),
            Choice(show("voice"), heard(taste.voice.turn, lambda: say("voice")), voice[:12]),
            Choice(
                show("pack"), heard(taste.pack.turn, lambda: say("pack")), taste.pack.value[:12]
            ),
        ]

    return Menu(panel, "", choices, per_page=5)
