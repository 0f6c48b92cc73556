"""The settings of a simulated box, which has every part."""

from msgspec.structs import replace

from companion.settings.model import Settings
from companion.settings.pins import pin_uses


def with_seat_ring(settings: Settings) -> Settings:
    """Add the seat buttons and lights that the build lacks, on whichever pins are free."""
    taken = {use.pin for use in pin_uses(settings)}
    free = [pin for pin in range(28) if pin not in taken]
    keypad, seats, lights = settings.keypad, settings.seats, settings.lights
    if not (keypad.enabled or seats.enabled):
        keypad = replace(keypad, columns=tuple(free.pop() for _ in keypad.columns))
    if not seats.enabled:
        seats = replace(seats, enabled=True, rows=tuple(free.pop() for _ in seats.rows))
    if not lights.enabled:
        lights = replace(lights, enabled=True, data=free.pop(), clock=free.pop(), latch=free.pop())
    return replace(settings, keypad=keypad, seats=seats, lights=lights)
