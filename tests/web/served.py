"""The devices on simulated wires, in real time, with their pages served."""

from urllib.parse import urlsplit

from companion.base.loop import Loop
from companion.web import PageServer
from tests.rigs.wired_devices import WiredDevices


class ServedTable(WiredDevices):
    """The test's own thread stands in for the main loop in calling `pages` and `devices`."""

    def __init__(self, port=0, real=False):
        super().__init__(loop=Loop().worker("main"))
        self.switch_on()
        self.pages = PageServer(port, self.loop)
        self.url = self.pages.url
        self.port = urlsplit(self.url).port
        self.pages.start(None if real else self.wires)

    def close(self):
        self.pages.close()
        self.devices.close()
        self.loop.stop()

    @property
    def key_is_down(self):
        """Whether any pin that a key pulls low is low."""
        pins = [*self.settings.keypad.columns, self.settings.dome.pin]
        return any(not self.wires.circuit.pins[pin].level for pin in pins)
