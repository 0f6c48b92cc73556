"""What luma's driver has to say to the OLED, taken down so that it can be said again.

A luma device sets its panel up only as it is built, blanks it in doing so, and leaks through an
exit hook each time. So one is built, against a recorder that cannot fail.
"""

from collections.abc import Sequence
from typing import NamedTuple

from luma.oled import device as drivers
from luma.oled.const import ssd1306 as codes
from PIL.Image import Image

from companion.base.ports import Brightness
from companion.settings import parts

_CONTRAST = {Brightness.FULL: 255, Brightness.DIM: 8}
_PAGE_BYTES = 128


class Message(NamedTuple):
    is_command: bool
    content: Sequence[int]


class Oled:
    def __init__(self, settings: parts.Display) -> None:
        self._recorder = _Recorder()
        driver = getattr(drivers, settings.controller)
        self._driver = driver(self._recorder, rotate=2 if settings.upside_down else 0)
        self._driver.persist = True
        set_up = list(self._recorder.take()[0].content)
        # Without its opening "display off", the set-up changes nothing on a panel that is lit.
        if set_up[0] == codes.DISPLAYOFF:
            del set_up[0]
        self.set_up = [Message(True, set_up)]

    def frame(self, image: Image) -> list[Message]:
        self._driver.display(image)
        return self._recorder.take()

    def blank_frame(self) -> list[Message]:
        self._driver.clear()
        return self._recorder.take()

    def light(self, brightness: Brightness) -> list[Message]:
        if brightness is Brightness.OFF:
            self._driver.hide()
        else:
            self._driver.contrast(_CONTRAST[brightness])
            self._driver.show()
        return self._recorder.take()


class _Recorder:
    """A serial interface, as luma understands one."""

    def __init__(self) -> None:
        self._messages: list[Message] = []

    def command(self, *content: int) -> None:
        self._messages.append(Message(True, content))

    def data(self, content: Sequence[int]) -> None:
        for start in range(0, len(content), _PAGE_BYTES):
            self._messages.append(Message(False, content[start : start + _PAGE_BYTES]))

    def cleanup(self) -> None:
        """There is nothing to let go of."""

    def take(self) -> list[Message]:
        messages, self._messages = self._messages, []
        return messages
