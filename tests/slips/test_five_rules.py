"""The five rules for slips, tried on whatever asks a seeded night comes to."""

from companion.core.action import Action
from companion.core.keys import Key
from companion.core.ports import Effect
from companion.live.asks import Answer, Number, unpack
from companion.live.dialogue import TURN
from companion.live.table import BOX
from companion.storage import read_nights
from tests.rigs.journey import intent, lines, state

PRESSES = 60
_ELSEWHERE = ("menu-off", "new-night", "carry-on", "menu-sound", "menu-rules", "menu-lesson")


def may_repeat(screen, key):
    """Cards of one flip or play, passes, and presses that save nothing by themselves."""
    option = screen.option(key)
    if option is None or not option.again:
        typing = isinstance(screen.ask.input, Number) or screen.letters
        return key is Key.UNDO or (typing and key is not Key.GO)
    steps, _ = unpack(screen.ask.result(Answer(option.id)))
    assert option.card or all(s.verb == "pass" for s in steps if isinstance(s, Action)), option.id
    return True


def assert_one_meaning_for_each_digit(screen):
    options = screen.ask.options
    own = [key for option in options for key in option.keys if key.seat]
    free = sum(bool(option.label and not option.keys) for option in options)
    given = [Key(str(n % 10)) for n in range(1, min(free, screen.ask.per_page) + 1)]
    picks = [key for key in Key if screen.picked(key)]
    for meanings in (own + given + picks, [option.id for option in options]):
        assert len(meanings) == len(set(meanings)), screen.ask.name


def test_no_digit_means_two_things_at_one_question(journey):
    trip = journey()
    for _ in range(2 * PRESSES):
        assert_one_meaning_for_each_digit(trip.screen)
        trip.box.press(f"{trip.next_press()} wait")


def test_a_doubled_press_answers_one_question(journey):
    careful, clumsy = journey(), journey()
    for _ in range(PRESSES):
        word = careful.next_press()
        once = word.startswith("hold") or may_repeat(careful.screen, Key(word))
        careful.box.press(f"{word} wait")
        clumsy.box.press(f"{word} wait" if once else f"{word} {word} wait")
        assert state(clumsy.box) == state(careful.box), word
        assert clumsy.screen.dialogue.question == careful.screen.dialogue.question, word
        assert once or word == "dome" or Effect.IGNORED in clumsy.box.speaker.effects, word


def test_a_held_press_is_a_slow_press_or_else_a_correction_that_undo_leaves(journey):
    careful, clumsy = journey(), journey()
    for _ in range(PRESSES):
        word = careful.next_press()
        slow = word if word.startswith("hold") else f"hold:{word}"
        if slow != word and clumsy.hold_corrects(Key(word)):
            before = state(clumsy.box)
            assert clumsy.box.press(f"{slow} wait").keypad.screen.dialogue.root.where == "hold"
            assert state(clumsy.box.press("undo wait")) == before
            slow = word
        careful.box.press(f"{word} wait")
        clumsy.box.press(f"{slow} wait")
        assert state(clumsy.box) == state(careful.box), word
        assert clumsy.screen.dialogue.question == careful.screen.dialogue.question, word


def undo_back_to(trip, before):
    for _ in range(40):
        if trip.screen.dialogue.raised_by_the_box and state(trip.box) == before:
            return
        trip.box.press("undo wait")
    raise AssertionError("UNDO never came back to the night as it was")


def test_the_next_turn_typed_at_any_question_that_the_box_raised_is_that_turn_or_nothing(journey):
    trip = journey()
    for _ in range(PRESSES):
        screen, box = trip.screen, trip.box
        raised = screen.dialogue.raised_by_the_box and not screen.ask.picks_by_card_keys
        if raised and screen.card_keys and not screen.takes_cards and screen.option(Key.GO):
            before, size = state(box), len(screen.seats.players)
            cards = [key.value for key in trip.chance.choices(sorted(screen.card_keys), k=size)]
            slipped = state(box.press(f"{' '.join(cards)} go wait"))
            undo_back_to(trip, before)
            only_go = state(box.press("go wait"))
            undo_back_to(trip, before)
            assert slipped in (before, only_go), (screen.ask.name, cards)
        box.press(f"{trip.next_press()} wait")


def test_cards_typed_at_carry_on_leave_the_night_as_it_was(journey, sit):
    trip = journey()
    for _ in range(PRESSES // 3):
        trip.box.press(f"{trip.next_press()} wait")
    trip.box.close()
    again = type(trip.box)(trip.box.data_dir)
    try:
        before, cards = lines(again), trip.chance.choices([*"0123456789", "wild", "token"], k=6)
        again.press(f"{' '.join(cards)} wait go wait")
        assert (lines(again), again.table.nights.on_offer) == (before, False)
    finally:
        again.close()


def test_a_tap_means_what_it_meant_when_it_was_seen_or_is_refused(journey):
    trip = journey(phones=3)
    for _ in range(PRESSES):
        if not (tap := trip.next_tap()):
            trip.act()
            continue
        phone, seen, answer = tap
        meant, names = intent(seen.ask, answer), trip.table.night.seats.players
        trip.act()
        before, now = state(trip.box), trip.table.dialogues(phone).get(seen.slot)
        would = now and intent(now.ask, answer)
        if trip.tap(*tap) is None:
            assert state(trip.box) == before
        elif names == trip.table.night.seats.players:
            actions = [{each for each in its if isinstance(each, Action)} for its in (meant, would)]
            # The last of several to answer also closes the question.
            closing = {action for action in actions[1] if not action.words}
            assert actions[1] - closing <= actions[0], (seen.ask.name, answer)
        trip.box.press("wait" if trip.chance.random() < 0.5 else "wait:0.2")


def test_a_press_for_a_question_that_a_phone_has_just_answered_changes_nothing(journey):
    trip = journey(phones=6)
    for _ in range(PRESSES):
        word, seen = trip.next_press(), trip.screen
        if (tap := trip.next_tap()) and word not in ("undo", "menu", "dome") and ":" not in word:
            trip.tap(*tap)
            trip.box.press("wait:0.3")
            if trip.screen.dialogue.question != seen.dialogue.question:
                before = state(trip.box)
                trip.box.keypad.pressed(Key(word))
                assert state(trip.box) == before, (seen.ask.name, word)
                trip.box.press("wait")
                continue
        trip.box.press(f"{word} wait")


def test_undo_gives_the_night_as_it_was_and_every_surface_can_go_on(journey):
    trip = journey(phones=2)
    table, box = trip.table, trip.box

    def turns():
        asked = (table.dialogues(viewer).get(TURN) for viewer in (BOX, *trip.phones))
        return [dialogue and dialogue.root.id for dialogue in asked]

    for _ in range(2 * PRESSES):
        before, asked, results = state(box), turns(), table.recorder.history.results()
        latest, chance = table.editor.latest_move, trip.chance.getstate()
        trip.act()
        box.press("wait")
        if table.editor.latest_move is latest or table.turn.automatic or trip.chance.random() < 0.4:
            continue
        if trip.screen.dialogue.raised_by_the_box and latest is not None:
            if latest not in table.editor.moves:  # the move was itself an UNDO
                continue
            host = table.dialogues(trip.phones[0]).get("undo")
            if host and hash(chance) % 2:
                assert trip.tap(trip.phones[0], host, Answer("undo"))
            else:
                box.press("undo")
            if not table.turn.automatic:
                assert not box.press("wait").numbers
                assert (state(box), turns()) == (before, asked)
                assert box.results == results


def test_no_press_that_is_not_held_deletes_a_night_or_forgets_a_name(sit):
    sit(3).press("5 go")
    box = sit(4)
    box.table.settings.remember_name("Zoe")
    seen, held = [], set()

    def explore(path):
        """Every option of every page of the menu, to any depth."""
        box.press(f"wait:3 menu {' wait:1.3 '.join(path)} wait:1.3")
        screen = box.keypad.screen
        box.table.open(None)
        if screen.dialogue.slot != "menu" or (screen.ask.name, screen.view().corner) in seen:
            return
        seen.append((screen.ask.name, screen.view().corner))
        assert_one_meaning_for_each_digit(screen)
        for key in (key for key in Key if screen.read(key, 0) and not screen.letters):
            option = screen.option(key)
            held.update([option.id] if option and option.hold else [])
            if not (key.button or screen.picked(key) or (option and option.id in _ELSEWHERE)):
                explore([*path, key.value])

    explore([])
    assert held == {"delete-night", "yes"}
    assert (len(read_nights(box.data_dir, ())), box.table.settings.names()) == (2, ["Zoe"])
