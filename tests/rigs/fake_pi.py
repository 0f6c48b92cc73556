"""A Pi in a folder, and an lgpio and a libgpiod whose lines are the simulated circuit's.

The Pi's real pin factory runs on them. Unlike a mock pin, they deliver each edge late, those that
a scan made included, and a pin delivers no more after its callback has raised.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

from gpiod import EdgeEvent
from gpiod.line import Bias, Edge, Value

from companion.devices.board import pi_board

_PI_5 = 0xD04170
_USED, _OUT, _PULL_UP, _PULL_DOWN, _PULL_NONE = 1, 2, 32, 64, 128
_PULLS = {_PULL_UP: "up", _PULL_DOWN: "down", _PULL_NONE: "floating"}


class FakePi:
    def __init__(self, root, table, monkeypatch):
        self.root = root
        self.lgpio = Lgpio(root, table)
        self._table = table
        self.write("proc/device-tree/model", b"Raspberry Pi 5 Model B Rev 1.0\0")
        self.add_chip(0, "pinctrl-rp1")
        monkeypatch.setitem(sys.modules, "lgpio", self.lgpio)
        monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)
        monkeypatch.delitem(sys.modules, "companion.devices.pi_pins", raising=False)
        monkeypatch.setattr("gpiod.request_lines", self.lgpio.request_line)
        monkeypatch.setattr(import_module("companion.devices.pi_pins"), "Watcher", _watcher)
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: _PI_5)
        monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory.pins", {})
        monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory._reservations", defaultdict(list))

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def add_chip(self, number, label):
        self.write(f"dev/gpiochip{number}", label.encode())

    def add_process(self, pid, *words):
        self.write(f"proc/{pid}/cmdline", "".join(f"{word}\0" for word in words).encode())

    def connect(self):
        """Put the table's devices on this Pi's pins."""
        pins = pi_board(self._table.settings, self.root).pins
        self._table.board = replace(self._table.board, pins=pins)


class Lgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = _PULL_UP, _PULL_DOWN, _PULL_NONE
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self, root, table):
        self.late = 0.001
        self.locked = False
        self.holders = {}
        self.broken = set()
        self.claims = 0
        self._root = root
        self._loop = table.loop
        self._pin = table.wires.circuit.factory.pin
        self._pins = table.wires.circuit.pins
        self._claimed = set()

    def gpiochip_open(self, chip):
        if self.locked or not (self._root / f"dev/gpiochip{chip}").exists():
            raise self.error("can not open gpiochip")
        return chip << 16

    def gpiochip_close(self, handle):
        self._claimed.clear()

    def gpio_get_chip_info(self, handle):
        name = f"gpiochip{handle >> 16}"
        return [0, 54, name, (self._root / "dev" / name).read_text()]

    def gpio_get_line_info(self, handle, gpio):
        return [0, gpio, _USED * (gpio in self.holders), f"GPIO{gpio}", self.holders.get(gpio, "")]

    def gpio_get_mode(self, handle, gpio):
        pin = self._line(gpio)
        pull = next(flag for flag, name in _PULLS.items() if name == pin.pull)
        return _OUT * (pin.function == "output") | pull

    def gpio_free(self, handle, gpio):
        self._claimed.discard(gpio)

    def gpio_claim_input(self, handle, gpio, flags=0):
        pin = self._line(gpio)
        # lgpio does nothing for a line that is an input already, whatever the flags.
        if gpio not in self._claimed or pin.function != "input":
            self._claim(gpio, "input")
            if flags in _PULLS:
                pin.pull = _PULLS[flags]

    def gpio_claim_output(self, handle, gpio):
        self._claim(gpio, "output")

    def gpio_read(self, handle, gpio):
        return int(self._line(gpio).state)

    def gpio_write(self, handle, gpio, level):
        self._line(gpio).state = level

    def tx_pwm(self, handle, gpio, frequency, duty):
        self._line(gpio).frequency = frequency or None
        if frequency:
            self._line(gpio).state = duty / 100

    def request_line(self, path, config, consumer):
        """libgpiod's way to the same lines."""
        ((gpio, wanted),) = config.items()
        assert gpio not in self._claimed | self.holders.keys(), "the kernel would say busy"
        assert (wanted.bias, wanted.edge_detection) == (Bias.PULL_UP, Edge.BOTH)
        self.holders[gpio] = consumer
        return WatchedLine(self, gpio, self._loop)

    def _claim(self, gpio, function):
        if gpio in self.holders:
            raise self.error("GPIO busy")
        self.claims += 1
        self._line(gpio).function = function
        self._claimed.add(gpio)

    def _line(self, gpio):
        if gpio in self.broken:
            raise self.error("bad read")
        return self._pins.get(gpio) or self._pin(gpio)


class WatchedLine:
    """libgpiod's request for one line. It is its own descriptor, for `_watcher`."""

    def __init__(self, lgpio, gpio, loop):
        self.fd = self
        self.readable = None
        self._lgpio, self._gpio = lgpio, gpio
        self._changed = lambda at, high: loop.call_later(lgpio.late, lambda: self._tell(at, high))
        lgpio._line(gpio).when_changed = self._changed

    def get_value(self, gpio):
        return Value(self._lgpio.gpio_read(None, gpio))

    def read_edge_events(self):
        return [self._edge]

    def release(self):
        del self._lgpio.holders[self._gpio]

    def _tell(self, at, high):
        kind = EdgeEvent.Type.RISING_EDGE if high else EdgeEvent.Type.FALLING_EDGE
        self._edge = EdgeEvent(kind.value, round(at * 1e9), self._gpio, 0, 0)
        if readable := self.readable:
            self.readable = None
            readable()
            self.readable = readable


def _watcher(name, line, readable):
    """A `Watcher` on the virtual clock, with no thread."""
    return SimpleNamespace(
        start=lambda: setattr(line, "readable", readable),
        stop=lambda: setattr(line, "readable", None),
        join=lambda: None,
    )
