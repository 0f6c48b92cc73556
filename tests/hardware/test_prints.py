"""The things to print, on paper and in plastic, as they are committed."""

import re
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from companion.core.language import language_codes
from companion.games import BOOK
from hardware.drawing.plan import CHECKOUT
from hardware.drawing.rules_card import rules_cards

PRINT = CHECKOUT / "hardware/print"
ENCLOSURE = CHECKOUT / "hardware/enclosure"
CARDS = {card.path.stem: card.options[0] for card in rules_cards(PRINT)}
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


@pytest.mark.parametrize("name", ["overlay", *CARDS])
def test_a_sheet_is_one_page_that_fits_both_a4_and_letter(name):
    (box,) = re.findall(
        rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", (PRINT / f"{name}.pdf").read_bytes()
    )
    assert [float(points) * 25.4 / 72 for points in box] == pytest.approx([210, 279], abs=0.4)


def test_the_printed_overlay_is_as_large_as_a_keypad_and_its_ruler_is_true():
    """Measured on the picture of the PDF, which has 90 dots an inch."""
    dots = 90 / 25.4
    with Image.open(PRINT / "overlay.png") as picture:
        grey = np.asarray(picture.convert("L"))

    def inked(left, top, right, bottom, darker_than):
        area = grey[int(top * dots) : int(bottom * dots), int(left * dots) : int(right * dots)]
        rows, columns = np.nonzero(area < darker_than)
        return (np.ptp(columns) + 1) / dots, (np.ptp(rows) + 1) / dots

    assert inked(10, 52, 95, 133, darker_than=128) == pytest.approx((69, 76), abs=0.4)
    assert inked(10, 237, 150, 241, darker_than=200)[0] == pytest.approx(100, abs=0.6)
    assert inked(189, 45, 195, 170, darker_than=200)[1] == pytest.approx(100, abs=0.6)


def test_each_language_has_a_rules_card_in_both_wordings():
    assert len(CARDS) == 2 * len(language_codes())
    for name, page in CARDS.items():
        rude = re.search(r"Bitch|Asshole|Culo|Perra|Arsch|Sau\b", page, re.IGNORECASE)
        assert bool(rude) != name.endswith("-clean"), name
        assert "{{" not in page


@pytest.mark.parametrize("code", language_codes())
def test_a_rules_card_quotes_the_default_house_rules(code):
    def quoted(code):
        return re.findall(r"rule\.([\w-]+)", (PRINT / f"rules-card/{code}.html").read_text("utf-8"))

    assert len(quoted(code)) == 6
    assert quoted(code) == quoted("en")
    page = CARDS[f"rules-card-{code}".removesuffix("-en")]
    ((rule, value),) = re.findall(r'data-assumes="([\w-]+) (\w+)"', page)
    assert BOOK.house_rules[rule].default == value
    assert f" {BOOK.house_rules['max-seconds'].default} " in page


@pytest.mark.parametrize("name", CARDS)
def test_a_rules_card_lists_each_rule_of_asshole_that_a_table_can_add(name):
    listed = re.findall(r'data-house="([\w-]+)"', CARDS[name])
    rules = BOOK.game_of("asshole").house_rules
    assert set(listed) == {rule.name for rule in rules if rule.default != "on"}


@pytest.mark.parametrize("name", ["shell-standard", "shell-full", "base", "base-zero"])
def test_a_part_is_one_watertight_solid_that_lies_on_a_220_mm_bed(name):
    corners = np.frombuffer((ENCLOSURE / f"{name}.stl").read_bytes(), FACET, offset=84)["corners"]
    points, numbers = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    facets = numbers.reshape(-1, 3)
    edges = Counter(edge for a, b, c in facets.tolist() for edge in ((a, b), (b, c), (c, a)))
    assert all(times == 1 == edges[b, a] for (a, b), times in edges.items())
    assert np.linalg.det(corners.astype(float)).sum() > 0  # its faces point outwards

    joined = np.arange(len(points)) == 0
    while not joined[touching := facets[joined[facets].any(axis=1)]].all():
        joined[touching] = True
    assert joined.all()

    assert points[:, 2].min() == pytest.approx(0, abs=0.01)
    assert max(np.ptp(points, axis=0)) < 220
