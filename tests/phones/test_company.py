"""Chatter and the timer from the host's phone, and the award that only phones can earn."""

from companion.core.words import Player
from tests.rigs.direct_pages import hosting, seated


def test_the_host_sets_the_chatter(sit):
    box = sit(3).press("wait")
    hosting(seated(box, "Ana")[0]).walk("menu", "menu-sound", "Chatter", "Quiet")
    assert box.press("wait go wait").said.endswith("Nobody drinks.")


def test_the_host_starts_the_timer_and_every_phone_shows_it(sit):
    box = sit(3).press("wait")
    ana, ben, _ = seated(box)
    record = box.record
    hosting(ana).walk("menu", "menu-game", "Timer").tap("menu", "field", "20")
    box.count_to(3)
    assert (ben.stage["headline"], ben.stage["dial"]["number"]) == ("Timer", 3)
    assert box.press("wait").numbers[-1] == 20
    assert box.record == record


def test_whoever_calls_the_most_lazy_bitches_is_the_sharpest_caller(sit):
    box = sit(3).press("wait")
    _, ben, _ = seated(box)
    box.submit("flip", "3", "dead", "dead").press("wait")
    ben.tap("lazy", "Cy")
    box.press("wait").submit("end").press("wait")
    assert [(award.name, *award.players) for award in box.table.awards] == [
        ("caller", Player(1, "Ben", 2))
    ]
