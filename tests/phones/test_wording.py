"""The pages' words are the pack's."""

import json
import random
import re
from pathlib import Path

import pytest

import companion
from companion.games import PHRASE_FOLDERS
from companion.phrases import load_pack
from tests.rigs.direct_pages import DirectPage, DirectPhone

SOURCE = Path(companion.__file__).parent
KEYS = ("1", "2", "3", "7", "8", "0", "wild", "plus4", "go", "go", "undo", "wait:1", "wait", "dome")


def test_the_scripts_and_the_pack_agree_on_the_words_they_share():
    text = "".join(
        path.read_text() for path in (SOURCE / "surfaces/web/static").rglob("*.[jh][st]*")
    )
    used = set(re.findall(r'(?:word\(|data-word=|data-label=|[0-9]{3}: )"([a-z0-9-]+)"', text))
    lines = load_pack("traditional", PHRASE_FOLDERS).lines
    assert used == {key.partition("-")[2] for key in lines if re.match("page.(shell|panel)-", key)}


@pytest.mark.parametrize("game", ["ocho-rojo", "asshole", "asshole-refereed"])
def test_a_clean_night_of_random_taps_and_keys_is_clean_and_no_offer_is_refused(sit, game):
    chance = random.Random(game)
    box = sit(4, game=game, pack=load_pack("clean", PHRASE_FOLDERS))
    tv, phones = DirectPage(box), [DirectPhone(box, name) for name in "abcd"]
    for _ in range(250):
        phone = chance.choice(phones)
        buttons = [
            (group["name"], control["name"])
            for group in phone.state["view"]["groups"]
            for control in group["controls"]
            if control["kind"] == "button" and group["place"] not in ("more", "help")
        ]
        if buttons and chance.random() < 0.85:
            assert phone.tap(*chance.choice(buttons)).notice == ""
        else:
            box.press(chance.choice(KEYS))
        assert not re.search(
            "bitch|asshole",
            json.dumps([tv.state, phone.state["view"]]).replace('"option asshole-', ""),
            re.I,
        )
    assert len(box.record) > 10
