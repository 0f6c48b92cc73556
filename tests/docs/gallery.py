"""Draw docs/players/screens.md and its pictures, by playing the box.

From the checkout: .venv/bin/python -m tests.docs.gallery
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

from companion.base.keys import SEAT_COLOURS
from tests.rigs.sitting import LONG_NAMES, NAMES, Sitting

FOLDER = Path(__file__).parents[2] / "docs/players"

_ACROSS = 3


@dataclass(frozen=True)
class Tour:
    """Each stop is the keys to press, and a caption for what then shows."""

    heading: str
    players: tuple[str, ...]
    game: str | None
    stops: tuple[tuple[str, str], ...]


TOURS = (
    Tour(
        "Setup",
        (),
        None,
        (
            ("", "The first screen"),
            ("6", "Choosing the game"),
            ("undo menu 1", "The self-test's pattern"),
            ("go", "The self-test asks for each key"),
        ),
    ),
    Tour(
        "Ocho Rojo",
        NAMES[:6],
        "ocho-rojo",
        (
            ("5 0 wild 7", "Tapping in the cards"),
            ("8", "Most 8s are not red"),
            ("go wait:2.5", "The verdict"),
            ("go wait:3", "The count"),
            ("go", "Paused"),
            ("go wait", "A drink to finish"),
            ("go wait:3 0 0 3", "A token beside its card"),
            ("5 go", "Somebody could spend a token"),
            ("token", "Choosing the victim"),
            ("1 wait dome 2", "The dome"),
            ("1 go", "A refusal"),
            ("plus4 7 7 7 go 2 3 4", "Even shares of a Wild Draw Four"),
            ("plus4 2 3 5", "Exact shares, with some wasted"),
            ("undo " * 7 + "go", "Dropping the seconds"),
            ("go undo undo", "An undone flip"),
            ("go go go " + "go " * 15 + "wait:3", "After the predicted last turn"),
            ("go wait", "The summary"),
        ),
    ),
    Tour(
        "Asshole",
        NAMES[:4],
        "asshole",
        (
            ("2", "Ranks alone"),
            ("3 1 wait:0.3", "A new President"),
            ("wait:2", "The coronation"),
            ("wait go", "The opening of a later game"),
            ("token 3", "Giving a drink"),
            ("4 dome 1", "A broken decree"),
            ("go menu 0", "The menu of ranks"),
            ("3", "The stock decrees"),
            ("2 menu 0 2", "Decrees in force"),
            ("undo 6", "Vetoes"),
            ("menu menu 7 3 7 7", "A refereed lead"),
            ("go", "What to beat, and the hands"),
            ("5", "A play that is too low"),
        ),
    ),
    Tour(
        "Asshole with house rules",
        NAMES[:4],
        "asshole-refereed",
        (
            ("clumsy wait menu 5", "The rules of the game in hand"),
            ("clumsy wait:2 5", "What a rule does"),
            ("menu 7 7 go wait:3", "Two more would clear"),
            ("7 7 go", "Who made four"),
        ),
    ),
    Tour(
        "Learning the game",
        NAMES[:4],
        "ocho-rojo",
        (
            ("wait:11", "The lesson is offered"),
            ("menu plus4", "The primes"),
            ("wait:5", "The sum"),
            ("wait:5", "Counting along"),
            ("go wait:2 7 0 2 0 go wait menu wild", "The verdict again"),
            ("wait:2.5", "And why"),
        ),
    ),
    Tour(
        "The menu",
        NAMES[:4],
        "ocho-rojo",
        (
            ("wild wild 8 go wait go menu", "MENU"),
            ("2", "Players"),
            ("3 1 1 9 9 9 9 6 6 6 3 3", "Typing a name"),
            ("go menu 2 5 2 1 0", "A player's own limit"),
            ("go menu 4", "Standings"),
            ("undo 5", "House rules"),
            ("undo 6", "Sound and wording"),
            ("undo 7", "Changing game"),
            ("undo 9", "Switching off"),
        ),
    ),
    Tour(
        "Four colours",
        SEAT_COLOURS[:4],
        "ocho-rojo",
        (
            (
                "wild wild 0 0 go wild 0 0 0 go wild 0 0 0 go wait 7 0 plus4",
                "Large cards, and tokens",
            ),
            ("undo 7 7 go go wait:12", "A long count"),
            ("wait 8 go wait:0.3", "A Red 8"),
        ),
    ),
    Tour(
        "Ten colours",
        SEAT_COLOURS,
        "ocho-rojo",
        (
            ("wild 0 wild go wild go wild go wait plus4 7 0 8 5", "Small cards, and tokens"),
            ("undo undo 0 7 go 2 5 0", "Shares in three columns"),
        ),
    ),
    Tour(
        "A full table with long names",
        LONG_NAMES,
        "ocho-rojo",
        (
            ("wild 1 2 3 1 2 3 1 2 3", "Ten cards"),
            ("go go wait:4", "Nine drinkers"),
            ("dome 1 0", "A call during a count"),
            ("menu 2 1 9 menu 2 1 0 menu 7 2 wait 1 2 3 4 5 6 7 wait:2", "Eight ranks"),
            ("wait menu 7 3", "Eight players' opening"),
            ("0 0 go", "Eight hands"),
        ),
    ),
)


@dataclass(frozen=True)
class Shot:
    heading: str
    caption: str
    words: str
    picture: Image.Image

    @property
    def path(self) -> str:
        return f"screens/{re.sub('[^a-z0-9]+', '-', self.caption.lower())}.png"


def shots() -> Iterator[Shot]:
    for tour in TOURS:
        with tempfile.TemporaryDirectory() as folder:
            box = Sitting(Path(folder), tour.players, tour.game)
            for keys, caption in tour.stops:
                words = box.press(keys).screen
                picture = box.wires.picture().resize((256, 128), Image.Resampling.NEAREST)
                yield Shot(tour.heading, caption, words, ImageOps.expand(picture, 6))
            box.close()


def page(taken: list[Shot]) -> str:
    lines = [
        "# The screens",
        "",
        "These are the display's own pixels, at twice their size. [Playing](playing.md) explains",
        "the keys. To redraw this page: `.venv/bin/python -m tests.docs.gallery`.",
        "",
        "| On the screen | What it means |",
        "|---|---|",
        "| A dotted card | No card has been entered there. The next goes on the question mark |",
        "| A card with a stroke through it | A dead card |",
        "| W, +4 or R8 on a card | A Wild, a Wild Draw Four or a Red 8 |",
        "| A round chip | A token. More than there is room for show as one chip and a number |",
        "| A chair | That player has stepped away |",
        "| A crown | The President |",
        "| A lit word or digit with round corners | A key to press |",
        "",
        "A Red 8 and a coronation get a flourish of a second or two. The keys work throughout, and",
        "any press ends it.",
    ]
    for tour in TOURS:
        cells = [
            f"![{shot.words.replace(' |', ';')}]({shot.path})<br>{shot.caption}"
            for shot in taken
            if shot.heading == tour.heading
        ]
        lines += ["", f"## {tour.heading}", "", "|" + " |" * _ACROSS, "|" + "---|" * _ACROSS]
        for first in range(0, len(cells), _ACROSS):
            lines.append(f"| {' | '.join(cells[first : first + _ACROSS])} |")
    return "\n".join([*lines, ""])


def main() -> None:
    taken = list(shots())
    shutil.rmtree(FOLDER / "screens", ignore_errors=True)
    (FOLDER / "screens").mkdir()
    for shot in taken:
        shot.picture.save(FOLDER / shot.path, optimize=True)
    (FOLDER / "screens.md").write_text(page(taken), encoding="utf-8")


if __name__ == "__main__":
    main()
