"""What happens to a player shows on their phone, and a drink that is given is always announced."""

import pytest

from tests.rigs.direct_pages import DirectPage, seated


def record(box, *lines):
    for line in lines:
        box.submit(*line.split())
    return box.press("wait")


def ranked(sit, game="asshole"):
    box = record(sit(4, game), "ranks Ana Ben Cy Dee")
    return box, seated(box)


def said_since(box, mark):
    return [event["text"] for event in box.trace.events[mark:] if event["event"] == "say"]


def test_a_drink_stays_through_a_reload_and_other_taps_until_it_is_seen(sit):
    _, (ana, ben, cy, _dee) = ranked(sit)
    ana.tap("drinks", "Ben").tap("drinks", "Ben")
    assert (ben.news, ana.news, cy.news) == (["Ana gives you 1 drink. (× 2)"], [], [])
    assert ben.reload().tap("drinks", "Cy").news == ["Ana gives you 1 drink. (× 2)"]
    assert ben.tap("news", "seen").news == []


def test_a_drink_that_arrives_under_the_thumb_is_not_put_away_unseen(sit):
    _, (ana, ben, cy, _dee) = ranked(sit)
    ana.tap("drinks", "Cy")
    got_it = cy.aim("news", "seen")
    ben.tap("drinks", "Cy")
    assert cy.land(got_it).news == ["Ana gives you 1 drink.", "Ben gives you 1 drink."]


def test_undo_withdraws_the_news(sit):
    box, (ana, ben, *_) = ranked(sit)
    ana.tap("broke", "Ben")
    assert ben.news == ["You broke a decree: take a drink."]
    box.press("undo")
    assert ben.news == []


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["out Ben", "out Ana", "out Cy"], []),
        (["repeal Hush"], ["Repealed: Hush"]),
        (["out Ben"], ["New decree: Hush"]),
    ],
)
def test_a_decree_is_news_only_while_it_is_in_force(sit, lines, left):
    box, (*_, dee) = ranked(sit)
    record(box, "decree Hush", *lines)
    assert dee.news == left


def test_a_chair_or_the_deal_that_has_changed_again_is_no_news(sit):
    box = sit(3)
    (ana,) = seated(box, "Ana")
    record(box, "seats Ben Ana Cy", "dealer Ana", "seats Ben Cy Ana", "dealer Ben")
    assert ana.news == ["Move to seat 3."]


def test_a_skip_goes_at_the_players_next_move_and_the_hand_is_counted(sit):
    box = sit(3, "asshole-refereed")
    ana, ben, cy = seated(box)
    record(box, "play Ana 7", "play Ben 7")
    assert (cy.news, ana.news) == (["You were skipped."], [])
    assert [phone.state["view"]["hand"] for phone in (ana, ben, cy)] == [
        "17 cards",
        "16 cards",
        "17 cards",
    ]
    record(box, "play Ana 9", "pass Ben")
    assert cy.tap("play", "pass").news == []


def test_a_warning_goes_to_whoever_played_the_cards(sit):
    box = sit(3, "asshole-refereed")
    ana, ben, _ = seated(box)
    record(box, "play Ana 7 7 7", "play Ben 7 7 7")
    assert ana.news == []
    assert ["7s" in line or "sevens" in line for line in ben.news] == [True]


def test_a_two_that_clears_is_drawn_until_the_next_lead(sit):
    box = sit(3, "asshole-refereed")
    pages = [*seated(box), DirectPage(box)]
    record(box, "play Ana 7 7", "play Ben 2")
    for page in pages:
        assert [card["face"] for card in page.stage["cards"]] == ["2"]
        assert page.stage["detail"].startswith("Ben cleared with")
    record(box, "play Ben 9", "pass Cy", "pass Ana")
    assert [page.stage["cards"] for page in pages] == [[]] * 4


def test_tokens_and_excuses_are_news_in_ocho_rojo(sit):
    box = sit(3)
    ana, ben, cy = seated(box)
    record(box, "flip wild dead dead")
    assert ana.news == ["You take a token."]
    record(box, "flip 7 dead dead", "tcb Cy")
    assert ana.tap("token-to", "Ben").news == []
    assert ben.news == ["Ana moved 7 seconds to you."]
    assert cy.news == ["TCB: you are excused until the next flip."]


def test_a_red_eights_drawer_finishes_their_drink_while_the_others_count(sit):
    box = sit(3)
    ana, ben, cy = seated(box)
    ana.tap("flip", "r8"), ben.tap("flip", "7"), cy.tap("flip", "dead")
    box.press("go")
    assert ana.stage["headline"] == "Finish your drink"
    while not box.table.counts.running:
        box.press("wait:0.5")
    headlines = [phone.stage["headline"] for phone in (ana, ben, cy)]
    assert headlines == ["Finish your drink", "Drink", "Count along"]


def test_a_drink_given_during_a_count_is_announced_after_it(sit):
    box, (_, _, cy, _) = ranked(sit, "ocho-rojo")
    box.press("seat1 7 go")
    while not box.table.counts.running:
        box.press("wait:0.5")
    cy.tap("drinks", "Dee")
    box.press("wait")
    last_number = box.latest("number")[-1]
    told = [event for event in box.latest("say") if "Dee" in event["text"]]
    assert (last_number["n"], [event["t"] > last_number["t"] for event in told]) == (7, [True])


def test_drinks_from_two_phones_at_once_are_each_said_whole_and_once(sit):
    box, (ana, ben, _, dee) = ranked(sit)
    mark = len(box.trace.events)
    ana.tap("drinks", "Ben"), ben.tap("drinks", "Cy"), dee.tap("out", "i-am-out")
    box.press("wait")
    says = [event for event in box.trace.events[mark:] if event["event"] == "say"]
    assert [sum(name in each["text"] for each in says) for name in ("Cy", "Dee")] == [1, 1]
    assert ("Ben" in says[0]["text"], len(says)) == (True, 3)
    assert says[1]["t"] - says[0]["t"] >= 0.05 * len(says[0]["text"])


@pytest.mark.parametrize(("keys", "times"), [("menu", 2), ("wait menu", 1), ("undo", 1)])
def test_a_drink_that_a_key_cuts_off_is_said_again_unless_it_is_undone(sit, keys, times):
    box, (ana, *_) = ranked(sit)
    mark = len(box.trace.events)
    ana.tap("drinks", "Dee")
    box.press(f"wait:0.1 {keys} wait")
    assert sum("Dee" in text for text in said_since(box, mark)) == times
