"""A build's parts around the guest, as a person at the table works, sees and hears them."""

import re

import numpy as np

from companion.core.keys import Key
from companion.devices.keypad import matrix_rows
from companion.devices.simulated.display import CONTROLLERS, OledController

_BENCH = "/sys/kernel/debug/bench"
_GROUND = 54
_PIXELS = 0x40
_WAV_HEADER = 44
_PAD_KEYS = {
    **{Key(str(digit)): f"kp_{digit}" for digit in range(10)},
    Key.WILD: "kp_divide",
    Key.PLUS4: "kp_add",
    Key.TOKEN: "kp_multiply",
    Key.UNDO: "kp_subtract",
    Key.MENU: "num_lock",
    Key.GO: "kp_enter",
    Key.DOME: "kp_decimal",
}


class Parts:
    """The keys, display, lights, buzzer and speaker. The USB ones start unplugged."""

    def __init__(self, guest, settings):
        self._guest = guest
        self._settings = settings
        self._display_since = 0
        self._switches = {
            key: (row.pin, column)
            for row in matrix_rows(settings)
            for key, column in zip(row.keys, settings.keypad.columns, strict=False)
        }
        if settings.dome.enabled:
            self._switches[Key.DOME] = (settings.dome.pin, _GROUND)
        self.keys = list(self._switches or _PAD_KEYS)

    def tap(self, key):
        if key in self._switches:
            one, other = self._switches[key]
            self._guest.run(f"echo {one} {other} >{_BENCH}/tap")
        else:
            self._guest.type(_PAD_KEYS[key])
            self._guest.run("sleep 0.25")

    def plug_pad(self):
        self._guest.plug("pad", "usb-kbd")

    def unplug_pad(self):
        self._guest.unplug("pad")

    def plug_speaker(self):
        (self._guest.folder / "sound.wav").unlink(missing_ok=True)
        self._guest.plug("speaker", "usb-audio", audiodev="room")

    def unplug_speaker(self):
        self._guest.unplug("speaker")

    def plug_display(self):
        """It comes back as at power-on, knowing nothing of what it was sent before."""
        self._display_since = len(self.wires("i2c"))
        self._guest.run(f"echo 1 >{_BENCH}/display_plugged")

    def unplug_display(self):
        self._guest.run(f"echo 0 >{_BENCH}/display_plugged")

    def wires(self, kind):
        """The bench's notes of that kind: the guest's time for each, and its words."""
        log = (self._guest.folder / "wires.log").read_text()
        notes = re.findall(rf"([\d.]+): \S+ {kind}\b(.*)\n", log)
        return [(float(at), words.split()) for at, words in notes]

    @property
    def picture(self):
        controller = OledController(CONTROLLERS[self._settings.display.controller])
        for _, (written,) in self.wires("i2c")[self._display_since :]:
            control, *content = bytes.fromhex(written)
            (controller.data if control & _PIXELS else controller.commands)(content)
        return controller.visible.picture()

    @property
    def lights(self):
        """The seats that two chained shift registers would have lit."""
        pins, data, shifted, latched = self._settings.lights, False, [], []
        for _, pin, high in self._edges():
            if pin == pins.data:
                data = high
            elif pin == pins.clock and high:
                shifted = [data, *shifted[:15]]
            elif pin == pins.latch and high:
                latched = shifted
        return {seat for seat, lit in enumerate(latched, 1) if lit}

    @property
    def buzzes(self):
        """When the buzzer started, each time."""
        return [at for at, pin, high in self._edges() if high and pin == self._settings.buzzer.pin]

    @property
    def sound(self):
        """All that the speaker has played since it was plugged in, from -1 to 1."""
        path = self._guest.folder / "sound.wav"
        played = path.read_bytes()[_WAV_HEADER:] if path.exists() else b""
        return np.frombuffer(played, np.int16, len(played) // 2) / 32768

    @property
    def other_card_is_playing(self):
        return "RUNNING" in self._guest.run("cat /proc/asound/Loopback/pcm*p/sub*/status")

    def _edges(self):
        return [(at, int(pin), level == "1") for at, (pin, level) in self.wires("pin")]
