"""Draw docs/players/screens.md and its pictures, by playing the box.

From the checkout: .venv/bin/python -m tools.pictures.gallery
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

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
            ("seat1 seat4 seat6", "Taking seats by their buttons"),
            ("go", "Choosing the game"),
            ("token", "Naming a player"),
            ("3 6 6 2", "The box guesses the name"),
            ("go 9 6 7 7", "A name that it does not know"),
            ("plus4 5 6 6 6 1 2", "Spelling it"),
            ("6 6 wild 6 6 go wait go wait go wait menu 7 9", "A new night for the same table"),
            ("menu wait menu 7 0 wait 1 wait", "A stored night"),
        ),
    ),
    Tour(
        "Ocho Rojo",
        NAMES[:6],
        "ocho-rojo",
        (
            ("0 0 wild go wait wait:9 5 2 0 7", "Tapping in the cards"),
            ("8", "Most 8s are not red"),
            ("hold:4", "Correcting a card"),
            ("3 wait go wait:0.3", "A Red 8"),
            ("wait:7", "The count"),
            ("wait wait:9", "A drink to finish"),
            ("go wait wait:9 0 0 3 5 go", "Somebody could spend a token"),
            ("token 1", "The verdict"),
            ("wait dome 2", "The dome"),
            ("1 go", "A refusal"),
            ("wait plus4 7 7 7 go 2 3 4", "Even shares of a Wild Draw Four"),
            ("plus4 2 1 2", "An exact share"),
            ("go wait go " + "wait go " * 14 + "wait wait:9", "After the predicted last turn"),
            ("go wait wait:9", "The summary"),
            ("go wait menu plus4", "The lesson"),
        ),
    ),
    Tour(
        "Asshole",
        NAMES[:4],
        "asshole",
        (
            ("wait wait:9 2", "Ranks alone"),
            ("3 1 wait wait:9", "The new ladder"),
            ("go", "The opening of a later game"),
            ("wait token 3", "Giving a drink"),
            ("4 wait menu 7 3 wait 7 7", "A refereed lead"),
            ("go", "What to beat, and the hands"),
        ),
    ),
    Tour(
        "Kings Cup",
        NAMES[:4],
        "kings-cup",
        (
            ("wait wait:9", "Who draws"),
            ("token wait:1", "A king"),
            ("wait 2 wait:1", "A card that wants a player"),
        ),
    ),
    Tour(
        "The menu",
        NAMES[:4],
        "ocho-rojo",
        (
            ("wild wild go wait menu", "MENU"),
            ("2", "Players"),
            ("undo 4", "Standings"),
            ("undo 5", "House rules"),
            ("undo 6", "Sound and wording"),
            ("undo 7", "Changing game"),
        ),
    ),
    Tour(
        "A full table with long names",
        LONG_NAMES,
        "ocho-rojo",
        (
            ("wait wait:9 wild 1 2 3 1 2 3 1 2 3", "Ten cards"),
            ("go wait:40 wait plus4 7 go 2 5 0", "Shares among nine"),
            ("go wait menu 7 2 wait go wait 1 2 3 4 5 6 7 8 9 wait wait:9", "Ten ranks"),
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
        "the keys. To redraw this page: `.venv/bin/python -m tools.pictures.gallery`.",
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
