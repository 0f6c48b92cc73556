"""Off a Pi the box runs on simulated wires, so those are what is tried."""

from collections.abc import Callable
from contextlib import closing

from companion.base.loop import VirtualLoop
from companion.devices.board import claimed_pins
from companion.devices.pins import Pins
from companion.devices.simulated import Wires
from companion.doctor import parts
from companion.settings.model import Settings

_NOTE = "Simulated, as this is not a Raspberry Pi."


def checks(settings: Settings) -> dict[str, Callable[[], str]]:
    board = Wires(settings, VirtualLoop()).board

    def claim_pins() -> str:
        with closing(Pins(board.pins)) as pins:
            claimed = [pins.input(use.pin, use.setting) for use in claimed_pins(settings)]
        return f"gpiozero takes {len(claimed)} mock pins." if claimed else parts.NO_PINS

    return {
        "Pins": lambda: f"{_NOTE} {claim_pins()}",
        "Display": lambda: f"{_NOTE} {parts.probe_display(settings.display, board.open_bus)}",
        "Number pad": lambda: f"{_NOTE} {parts.check_numpad(settings.numpad, board.inputs)}",
    }
