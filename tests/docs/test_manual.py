import re

import pytest
from PIL import Image

from tests.docs.gallery import DOCS, page, shots

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", *DOCS.glob("*.md"), *(ROOT / "hardware").rglob("*.md")]
REDRAW = "Run: .venv/bin/python -m tests.docs.gallery"


@pytest.fixture(scope="module")
def taken():
    return list(shots())


def test_the_gallery_is_what_the_box_draws_today(taken):
    assert (DOCS / "screens.md").read_text(encoding="utf-8") == page(taken), REDRAW
    for shot in taken:
        with Image.open(DOCS / shot.path) as stored:
            assert stored.tobytes() == shot.picture.tobytes(), REDRAW


def test_each_screen_says_which_key_goes_on(taken):
    hints = {shot.words.rpartition(" | ")[2] for shot in taken}
    assert {hint for hint in hints if not re.search("GO|UNDO|Pick|Press|Any key", hint)} == {
        "Undid the flip"  # for two seconds, and then the hint is back
    }


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_leads_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_readme_lists_every_page_of_the_manual():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [path.name for path in DOCS.glob("*.md") if f"docs/{path.name}" not in readme] == []
