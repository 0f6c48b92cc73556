"""The steps of the check for one build. Each gives a line to print, or fails with its cause."""

from contextlib import closing, contextmanager
from itertools import pairwise

from companion.games import BOOK
from companion.settings.load import load_settings
from tests.rigs.sink import HEARD, find, shipped_clip
from tests.rigs.sitting import Sitting
from tools.long_runs.real_kernel.box import GuestBox
from tools.long_runs.real_kernel.guest import Guest

PLAYERS = ("Ana", "Ben", "Cy")
TURN = "3 0 0 go"
_AUDIBLE = 0.1


def check_build(system, folder):
    folder.mkdir()
    settings = load_settings(system.root / "etc/table-companion/settings.toml", BOOK.house_rules)

    @contextmanager
    def booted(name):
        guest = Guest(system, folder / name)
        try:
            box = GuestBox(guest, system, settings)
            if settings.numpad.enabled:
                box.parts.plug_pad()
            yield box
        finally:
            guest.cut_power()

    with booted("first-boot") as box:
        box.start(f"--players {','.join(PLAYERS)} --game ocho-rojo")
        yield late_speaker_is_waited_for(box)
        yield turn_is_counted(box)
        yield speaker_is_replugged(box)
        with closing(Sitting(folder / "simulated", PLAYERS, settings=settings)) as simulated:
            yield wires_match(box, simulated.press(f"{TURN} wait 5 wait:5").wires, settings)
        yield display_is_replugged(box)
        if settings.numpad.enabled:
            yield pad_is_replugged(box)
        yield dome_calls(box, buzzer=settings.buzzer.enabled)
        yield doctor_passes(box)
        yield box_rests(box)
        saved = cut_power_after_a_save(box)
    with booted("second-boot") as box:
        yield night_is_whole(box, saved)
        box.start()
        yield every_key_is_read(box)
        yield box_stops_dark(box)


def late_speaker_is_waited_for(box):
    _bring_the_speaker(box, times=1)
    return "With no speaker at the start, the box leaves the other card alone and waits for it."


def turn_is_counted(box):
    box.press(TURN)
    box.wait(lambda: len(box.events("number")) == 3, "The count did not reach 3.")
    assert "flip 3 dead dead" in box.saved, box.saved
    box.guest.run("sleep 2")
    one = find(box.parts.sound, shipped_clip("1."))  # the verdict before it has the same "3"
    heard = [find(box.parts.sound, shipped_clip(f"{n}."), one.seconds) for n in (1, 2, 3)]
    assert all(number.score > HEARD for number in heard), f"The count was not heard: {heard}"
    gaps = [later.seconds - earlier.seconds for earlier, later in pairwise(heard)]
    assert all(abs(gap - 1) < 0.05 for gap in gaps), f"The numbers were {gaps} s apart."
    return "A turn is keyed and saved, and the speaker counts it on the beat."


def speaker_is_replugged(box):
    box.parts.unplug_speaker()
    _bring_the_speaker(box, times=2)
    return "It does the same when the speaker is pulled out and put back."


def wires_match(box, simulated, settings):
    box.press("5")
    box.wait(lambda: box.parts.picture == simulated.picture(), "The display's picture is wrong.")
    if not settings.lights.enabled:
        return "The display shows what it does on the simulated wires."
    assert box.parts.lights == simulated.lights() != set(), f"Seats {box.parts.lights} are lit."
    return "The display and the lights show what they do on the simulated wires."


def display_is_replugged(box):
    before = box.parts.picture
    box.parts.unplug_display()
    box.wait(lambda: box.times_said("screen is not working"), "The display was not missed.")
    box.parts.plug_display()
    box.wait(lambda: box.times_said("screen is back"), "The display was not found again.")
    box.wait(lambda: box.parts.picture == before, "The picture did not come back.")
    return "The display is missed, and shows the same picture when it is back."


def pad_is_replugged(box):
    box.parts.unplug_pad()
    box.wait(lambda: box.times_said("pad is unplugged"), "The pad was not missed.")
    box.parts.plug_pad()
    box.wait(lambda: box.times_said("pad is back"), "The pad was not found again.")
    return "The number pad is missed, and found again."


def dome_calls(box, *, buzzer):
    box.press("dome undo")
    if not buzzer:
        return "The pad's dome key is read."
    pressed, _ = box.parts.wires("tap")[-2]
    buzzes = [at for at in box.parts.buzzes if at > pressed]
    assert buzzes, "The dome did not buzz."
    return f"The dome buzzes after {(buzzes[0] - pressed) * 1000:.1f} ms of the guest's time."


def doctor_passes(box):
    found = box.guest.run(f"{box.companion} doctor")
    assert "Simulated" not in found, found
    return "The doctor passes every part, beside the running box."


def box_rests(box):
    wakeups, share = box.load(3)
    return f"At rest it wakes {wakeups:,.0f} times a second, for {share:.1%} of the guest's time."


def cut_power_after_a_save(box):
    """Gives the lines that the box had reported as saved."""
    box.guest.run(f"echo unsaved >{box.disk}/control")
    box.press("0 0 go")
    box.wait(lambda: "flip 5 dead dead" in box.saved, "The second turn was not saved.")
    box.guest.cut_power()
    return box.saved


def night_is_whole(box, saved):
    assert not box.guest.run(f"cat {box.disk}/control 2>/dev/null || true"), "The cut was too kind."
    lines = box.guest.run(f"{box.companion} export").splitlines()
    kept = [line for line in lines if line and not line.startswith("#")]
    assert kept[: len(saved)] == saved, f"{saved} were saved, and {kept} are left."
    return (
        f"A power cut loses a file that was not synced, and none of the {len(saved)} saved lines."
    )


def every_key_is_read(box):
    # MENU comes last, so that no key after it can choose something there.
    keys = sorted(box.parts.keys, key=lambda key: key == "menu")
    box.press(" ".join(keys))
    assert not box.parts.wires("short"), "A key joined two outputs that disagreed."
    return f"Each of the {len(keys)} keys is read once."


def box_stops_dark(box):
    box.stop()
    box.wait(lambda: not box.parts.picture.getbbox(), "The display is still lit.")
    assert not box.parts.lights, "A seat is still lit."
    return "Told to stop, it goes dark and exits with 0."


def _bring_the_speaker(box, times):
    """`times` is how often it will then have been missed and found."""

    def missed():
        assert not box.parts.other_card_is_playing, "With no speaker, the box took the other card."
        return box.times_said("No sound") == times

    box.wait(missed, "The speaker was not missed.")
    box.guest.run("sleep 2.5")  # for one more of the box's searches
    assert missed()
    box.parts.plug_speaker()
    box.wait(lambda: box.times_said("sound is back") == times, "The speaker was not found.")
    box.wait(lambda: (box.parts.sound > _AUDIBLE).any(), "The speaker is silent.")
    assert not box.parts.other_card_is_playing, "The box is playing on the other card too."
