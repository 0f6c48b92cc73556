"""The devices on simulated wires, in real time, with their pages served."""

from unittest.mock import Mock
from urllib.parse import urlsplit

from companion.core.loop import Loop
from companion.phrases import DEFAULT_PACK, Wording, load_pack
from companion.surfaces.web import PageServer
from tests.rigs.wired_devices import WiredDevices


def pages_with_no_game(port, loop):
    """A server for the panel alone: phones are off, and the start page has nothing to show."""
    pages = PageServer(port, loop)
    pages.game = Mock(wording=Wording(load_pack(DEFAULT_PACK, ())))
    pages.game.open_pages.access.join_code = pages.game.start_page.view = None
    return pages


class ServedTable(WiredDevices):
    """The test's own thread stands in for the main loop in calling `pages` and `devices`."""

    def __init__(self, port=0, real=False):
        super().__init__(loop=Loop().worker("main"))
        self.switch_on()
        self.pages = pages_with_no_game(port, self.loop)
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
