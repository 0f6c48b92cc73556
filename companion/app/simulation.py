"""The settings of a simulated box, which has every part."""

from companion.settings.model import Settings
from companion.settings.pins import pin_uses


def with_seat_ring(settings: Settings) -> Settings:
    """Add the seat buttons and lights that the build lacks, on whichever pins are free."""
    taken = {use.pin for use in pin_uses(settings)}
    free = [pin for pin in range(28) if pin not in taken]
    keypad, seats, lights = settings.keypad, settings.seats, settings.lights
    if not (keypad.enabled or seats.enabled):
        keypad = keypad.model_copy(update={"columns": tuple(free.pop() for _ in keypad.columns)})
    if not seats.enabled:
        rows = tuple(free.pop() for _ in seats.rows)
        seats = seats.model_copy(update={"enabled": True, "rows": rows})
    if not lights.enabled:
        pins = {role: free.pop() for role in ("data", "clock", "latch")}
        lights = lights.model_copy(update={"enabled": True, **pins})
    return settings.model_copy(update={"keypad": keypad, "seats": seats, "lights": lights})
