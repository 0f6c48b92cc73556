import re
from pathlib import Path

import pytest
from PIL import Image

from tools.pictures.gallery import FOLDER, page, shots

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL, *sorted((ROOT / "hardware").rglob("*.md"))]
REDRAW = "Run: .venv/bin/python -m tools.pictures.gallery"


@pytest.fixture(scope="module")
def taken():
    return list(shots())


def test_the_gallery_is_what_the_box_draws_today(taken):
    assert (FOLDER / "screens.md").read_text(encoding="utf-8") == page(taken), REDRAW
    for shot in taken:
        with Image.open(FOLDER / shot.path) as stored:
            assert stored.tobytes() == shot.picture.tobytes(), REDRAW


def test_each_screen_says_which_key_goes_on(taken):
    hints = {shot.words.rpartition(" | ")[2] for shot in taken}
    keys = re.compile(r"GO|UNDO|MENU|WILD|\+4|Pick|Press|hold|Any key|Tap|dome")
    assert [hint for hint in hints if not keys.search(hint)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_leads_somewhere(path):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', path.read_text("utf-8"))
    for file, heading in links:
        target = path.parent / file if file else path
        assert target.exists()
        assert not heading or heading in anchors(target)


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_page_that_the_source_names_exists():
    files = [path for top in ("companion", "config", "scripts") for path in (ROOT / top).rglob("*")]
    text = b"".join(path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc")
    named = {name.decode() for name in re.findall(rb"docs/[\w/-]+\.md", text)}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()


def test_the_readme_lists_every_page_of_the_manual():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [path for path in MANUAL if f"({path.relative_to(ROOT)})" not in readme] == []
