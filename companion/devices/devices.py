"""All the parts that a build has, as one object."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from PIL.Image import Image

from companion.core.loop import Loop
from companion.core.ports import Brightness, KeyListener, Report
from companion.devices.board import Board
from companion.devices.display import Display
from companion.devices.dome import Dome
from companion.devices.keypad import KeypadScanner, Matrix, matrix_rows
from companion.devices.numpad import Numpad
from companion.devices.outputs import Buzzer, Lights
from companion.devices.pins import Pins
from companion.devices.presses import PressTracker
from companion.settings.model import Settings

DOME_BUZZ_SECONDS = 0.5


class Devices:
    """The keys, display, lights and buzzer of one build.

    Every method returns at once, and does nothing for a part that the build lacks.
    `keys` and `report` are called on `loop`, `on_frame` on the display's worker, and `on_buzz` on
    whichever thread started the buzz. A pin that cannot be claimed raises `UserError`.
    """

    def __init__(
        self,
        settings: Settings,
        board: Board,
        loop: Loop,
        *,
        keys: KeyListener,
        report: Report,
        on_frame: Callable[[str], None],
        on_buzz: Callable[[], None],
    ) -> None:
        self._buzzer: Buzzer | None = None
        self._lights: Lights | None = None
        with ExitStack() as stack:
            pins = stack.enter_context(closing(Pins(board.pins)))
            worker = loop.worker("pins")
            stack.callback(worker.finish, lambda: None)
            presses = PressTracker(loop, keys, report, on_dome=lambda: self.buzz(DOME_BUZZ_SECONDS))
            stack.callback(presses.close)

            if settings.buzzer.enabled:
                self._buzzer = Buzzer(settings.buzzer, pins, worker, on_buzz)
                stack.callback(self._buzzer.close)
            if settings.lights.enabled:
                self._lights = Lights(settings.lights, pins, worker)
                stack.callback(self._lights.close)
            if rows := matrix_rows(settings):
                matrix = Matrix(rows, settings.keypad.columns, pins)
                stack.callback(KeypadScanner(matrix, worker, presses).close)
            if settings.dome.enabled:
                stack.callback(Dome(settings.dome, pins, worker, presses).close)
            if settings.numpad.enabled:
                stack.callback(Numpad(settings.numpad, board.inputs, loop, presses, report).close)
            self._display = Display(settings.display, board.open_bus, loop, report, on_frame)
            stack.callback(self._display.close)
            self._opened = stack.pop_all()

    def show(self, image: Image, words: str, *, for_camera: bool = False) -> None:
        """Put a frame on the display. The newest wins, and one that equals the last is skipped.

        A frame `for_camera` is scanned as fast as the panel can.
        """
        self._display.show(image, words, for_camera)

    def set_brightness(self, brightness: Brightness) -> None:
        self._display.set_brightness(brightness)

    def set_lights(self, seats: frozenset[int]) -> None:
        if self._lights:
            self._lights.show(seats)

    def buzz(self, seconds: float) -> None:
        if self._buzzer:
            self._buzzer.buzz(seconds)

    def close(self) -> None:
        """Leave the box dark and silent, with its pins as inputs. Safe to call twice."""
        self._opened.close()
