"""A busy Pi may set a thread aside between any two reads, while the contact goes on moving."""

import random
from collections import deque

from companion.core.keys import Key
from tests.rigs.fake_pi import FakePi
from tests.rigs.wired_devices import CountingLoop, WiredDevices


class BusyLoop(CountingLoop):
    """`moves` are what a finger does, each at its time, whatever the box is doing."""

    def __init__(self):
        super().__init__()
        self.moves = deque()

    def stall(self, seconds):
        end = self._now + seconds
        while self.moves and self.moves[0][0] <= end:
            at, move = self.moves.popleft()
            self._now = max(self._now, at)
            move(Key.GO)
        self._now = end

    def play(self):
        while self.moves:
            if (due := self._next_due()) is not None and due < self.moves[0][0]:
                self._step()
            else:
                self.stall(max(0, self.moves[0][0] - self._now) + 1e-9)


def test_a_scan_that_stalls_in_mid_bounce_never_doubles_a_press(tmp_path, monkeypatch):
    chance, loop = random.Random(0), BusyLoop()
    table = WiredDevices(loop=loop)
    pi = FakePi(tmp_path, table, monkeypatch)
    pi.connect()
    table.switch_on()
    read, reads_to_stall = pi.lgpio.gpio_read, 0

    def slow_read(handle, gpio):
        nonlocal reads_to_stall
        level = read(handle, gpio)
        reads_to_stall -= 1
        loop.stall(0.015 if reads_to_stall == 0 else 0.00003)
        return level

    pi.lgpio.gpio_read = slow_read
    press, release = table.wires.press, table.wires.release
    for tap in range(1, 301):
        reads_to_stall = chance.randint(1, 150)
        moments = [0, *sorted(chance.uniform(0, 0.01) for _ in range(8)), 0.05]
        for moment, move in zip(moments, (press, release) * 5, strict=True):
            loop.moves.append((loop.now() + moment, move))
        loop.play()
        reads_to_stall = 0
        table.wait(0.05)
        assert len(table.presses) == tap
