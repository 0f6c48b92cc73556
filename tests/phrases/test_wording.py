import itertools
import re

import pytest

from companion.core.errors import UserError
from companion.core.ports import Sentence
from companion.core.words import Player, say, term
from companion.games import PHRASE_FOLDERS
from companion.phrases import Wording, load_pack

ANA, BEN, CY = (Player(n, name, n + 1) for n, name in enumerate(["Ana", "Ben", "Cy"]))


@pytest.fixture
def own(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "ours.toml").write_text(text, encoding)
        return load_pack(str(tmp_path / "ours.toml"), PHRASE_FOLDERS)

    return load


@pytest.fixture
def wording(own):
    pack = own('[say]\ndrinks = "{names} {names:drinks|drink} for {n}. Cheers!"')
    return Wording(pack, {"BEN": "Benjamin"})


def test_a_sentence_is_spliced_from_names_numbers_and_phrases(wording):
    sentence = wording.sentence(say("drinks", names=(ANA, BEN, CY), n=12))
    assert sentence.text == "Ana, Ben and Cy drink for 12. Cheers!"
    assert sentence.parts == (
        "Ana",
        ",",
        "Benjamin",
        ",",
        "and",
        "Cy",
        ",",
        "drink for",
        "12",
        ".",
        "Cheers!",
    )


def test_every_phrase_of_a_verdict_is_rendered_ahead(wording):
    for names in ((ANA,), (ANA, CY)):
        parts = wording.sentence(say("drinks", names=names, n=12)).parts
        assert set(parts) - set(wording.clips()) - {","} == {"12", *(each.name for each in names)}


def test_no_line_comes_twice_running_and_all_are_used(own):
    wording = Wording(own('[say]\npaused = ["Wait.", "Hold on.", "Stop."]'))
    said = [wording.sentence(say("paused")).text for _ in range(200)]
    assert all(one != other for one, other in itertools.pairwise(said))
    assert set(said) == {"Wait.", "Hold on.", "Stop."}


@pytest.mark.parametrize("name", ["李明", "🍺", "..."])
def test_a_name_that_the_voice_cannot_read_goes_by_its_colour(wording, name):
    sentence = wording.sentence(say("drinks", names=(Player(0, name, 4),), n=2))
    assert (sentence.text[: len(name)], sentence.parts[0]) == (name, "Green")


def test_the_voice_is_given_words_as_they_sound_and_the_caption_as_they_are_spelt(own):
    wording = Wording(own('[sounds-like]\n"no pointing" = "no poynting"'))
    sentence = wording.sentence(say("read", words="OCHO ROJO: No pointing"))
    assert sentence == Sentence("OCHO ROJO: No pointing.", ("Oacho Roho: no poynting", "."))
    assert "Oacho Roho" in wording.clips()


def test_braces_in_a_name_stay_text(wording):
    text = wording.written(say("drinks", names=(Player(0, "{n} {0.x}", 1),), n=2))
    assert text == "{n} {0.x} drinks for 2. Cheers!"


def test_an_own_pack_overrides_a_line_and_inherits_the_rest(own):
    pack = own('inherits = "Clean"\n[Term]\nlittle_bitch = "Quejica ñ"', "utf-16")
    assert Wording(pack).written((term("little-bitch"), term("lazy"))) == "Quejica ñ and Lazy Bones"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[say]\ndead-trun = "x"', "Did you mean say.dead-turn?"),
        ('[say]\ndrinks = ["{who} drinks"]', "no placeholder {who}. It has {n}, {names}."),
        ('[say]\ndrinks = "{names.x}"', "brace"),
        ("[say]\ndrinks = []", "must be a line"),
        ("[say]\ndrinks = 3", "must be a line"),
        ('[say]\ndrinks = " "', "1 to 300"),
        ('drinks = "x"', "under a section"),
        ('inherits = "rude"', "traditional or clean"),
        ('[say]\ndrinks = "Cheers', "cannot be read"),
        ("[say", '"[say" cannot be read'),
        ('[say]\ndead-turn = "x"\nDead_Turn = "y"', "given twice"),
    ],
)
def test_a_mistake_in_an_own_pack_is_named_and_skipped(own, text, cause):
    pack = own(f'{text}\n[term]\nlazy = "Sloth"')
    (skipped,) = pack.skipped
    assert f"ours.toml, line {text.count(chr(10)) + 1}, is skipped" in skipped
    assert cause in skipped
    assert pack.lines["term.lazy"] == ("Sloth",)
    assert pack.lines["say.drinks"] == load_pack("traditional", PHRASE_FOLDERS).lines["say.drinks"]


def test_the_lines_around_a_mistake_are_kept(own):
    pack = own(
        '[say]\npaused = ["Wait",\ndead-turn = [\n  "One",  # [\n  "{who}",\n  "Two",\n]\n'
        'nonsense\n[term]\nlazy = """Sloth"""'
    )
    assert [re.search(r"line (\d+)", each)[1] for each in pack.skipped] == ["2", "3", "8"]
    assert (pack.lines["say.dead-turn"], pack.lines["term.lazy"]) == (("One", "Two"), ("Sloth",))


@pytest.mark.parametrize(
    "text",
    [
        "Inherits = clean\n[term]\nlittle-bitch = Wimp",
        "inherits = “clean”\n[Term]\nlittle–bitch\u00a0=\u00a0[‘Wimp’]",
    ],
)
def test_an_own_pack_takes_the_same_slips_as_settings(own, text):
    assert Wording(own(text)).written((term("little-bitch"), term("lazy"))) == "Wimp and Lazy Bones"


def test_a_misspelt_pack_gets_the_nearest_name():
    with pytest.raises(UserError, match="Did you mean clean"):
        load_pack("claen", PHRASE_FOLDERS)
