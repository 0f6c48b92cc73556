"""The whole box with its pages served. Its clock stands still unless a key script moves it."""

from concurrent.futures import Future
from urllib.parse import urlsplit

from companion.app.box import Box, Build
from companion.app.key_script import parse_script, play_script
from companion.app.simulation import with_seat_ring
from companion.audio.pipeline import SpeechPipeline
from companion.audio.timed import TimedSpeaker
from companion.core.action import action
from companion.core.history import opening_actions
from companion.core.loop import Loop, VirtualLoop
from companion.core.record_file import play_text
from companion.devices.simulated import Wires
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import load_pack
from companion.settings.load import default_cache_dir
from companion.settings.model import Settings
from companion.storage import read_night
from companion.surfaces.web import PageServer
from tests.rigs.phone import Device
from tests.rigs.sitting import NAMES, MemoryTrace
from tests.rigs.waiting import PATIENCE, until

NETWORK = "127.0.0.2"


class _Clock(VirtualLoop):
    def worker(self, name):
        """Speech is waited for in real time, so this one cannot be the main loop."""
        return Loop().worker(name) if name == "voice" else self


class ServedBox:
    """`address` stands in for the box's own on the local network."""

    def __init__(self, data_dir, players=(), game="ocho-rojo", *, port=0, pack="traditional"):
        self.data_dir, self.address = data_dir, NETWORK
        self._on = True
        self._main = Loop().worker("main")
        self.do(lambda: self._switch_on(players, game, port, pack))

    def _switch_on(self, players, game, port, pack):
        self.loop, settings = _Clock(), with_seat_ring(Settings())
        self.wires, self.trace = Wires(settings, self.loop), MemoryTrace(self.loop)
        self.pages = PageServer(port, self.loop, lambda: self.address)
        self.port = urlsplit(self.pages.url).port
        pipeline = SpeechPipeline(
            settings.voice, self.loop, data_dir=self.data_dir, cache_dir=default_cache_dir()
        )
        self.box = Box(
            Build(
                settings,
                load_pack(pack, PHRASE_FOLDERS),
                self.data_dir,
                self.loop,
                self.wires.board,
                lambda _: TimedSpeaker(self.loop, pipeline),
                self.trace,
                self.pages,
            )
        )
        names = NAMES[:players] if isinstance(players, int) else players
        self.box.start(opening_actions(BOOK, {}, names, game) if names else ())
        self.pages.start(self.wires)
        self._answer_the_pages()

    def _answer_the_pages(self):
        self._answering = self._main.call_later(0.002, self._answer_the_pages)
        self.loop.run_for(0)

    def do(self, job):
        """On the box's own thread."""
        done = Future()

        def run():
            try:
                done.set_result(job())
            except Exception as error:
                done.set_exception(error)

        self._main.post(run)
        return done.result(3 * PATIENCE)

    def press(self, script):
        def play():
            steps = parse_script(script)
            play_script(steps, self.wires, self.box, self.loop.stop)
            self.loop.run()

        self.do(play)
        return self

    def submit(self, verb, *words):
        """An action with no keys behind it."""
        self.do(lambda: self.box.table.follow(action(verb, *words)))
        return self

    def count_to(self, number):
        """Let time pass until the count that is due has come so far."""
        counts = self.box.table.counts
        while counts.due or self.box.table.turn.count:
            if counts.running and counts.number >= number:
                return self
            self.press("wait:0.25")
        raise AssertionError(f"no count came to {number}")

    def invite(self):
        """Switch phones on, and leave the QR code up."""
        self.press("menu 8")
        until(lambda: self.box.phones.access.invitation)
        return self.press("wait:0.1")

    @property
    def url(self):
        return f"http://{self.address}:{self.port}"

    @property
    def code(self):
        return self.box.phones.access.join_code.code

    def guest(self, source="127.0.0.9"):
        return Device(self.url, self.code, source)

    @property
    def screen(self):
        return self.box.keypad.display.frame.words

    @property
    def record(self):
        self.do(lambda: self.loop.run_for(0))
        return [line.text for line in read_night(self.data_dir).lines]

    @property
    def results(self):
        return play_text("\n".join(self.record), BOOK).results()

    def close(self):
        def switch_off():
            self._answering.cancel()
            self.pages.close()
            self.box.close()
            self.wires.board.close()

        if self._on:
            self._on = False
            self.do(switch_off)
            self._main.stop()
