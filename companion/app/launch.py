"""From the options of `run` to a running box, and back to a dark one."""

import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.app.box import Box, Build
from companion.app.key_script import play_script, read_script
from companion.app.simulation import with_seat_ring
from companion.app.tape import Tape
from companion.app.trace import Trace
from companion.audio.output import DeviceOutput, Output
from companion.audio.pipeline import SpeechPipeline
from companion.audio.speaker import ClipSpeaker
from companion.audio.timed import TimedSpeaker
from companion.core.action import Action, NeedsHouseRule, Refusal
from companion.core.errors import UserError, did_you_mean
from companion.core.history import opening_actions
from companion.core.language import ENGLISH
from companion.core.loop import Loop, VirtualLoop
from companion.core.ports import Part, Report, Speaker
from companion.core.record_line import standard
from companion.core.text import escape, excerpt, keyword
from companion.devices.board import on_a_pi, pi_board
from companion.devices.simulated import Wires
from companion.games import BOOK, GAMES, PHRASE_FOLDERS
from companion.live.game import every_listed
from companion.live.kept_rules import KeptRules
from companion.live.listed import Listed
from companion.phrases import Pack, Wording, load_pack
from companion.settings.load import default_cache_dir, load_settings
from companion.settings.model import Settings
from companion.storage import Preferences, check_output
from companion.surfaces.web import PageServer

_BUS_HZ = 400_000
_STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK")  # no system has all four

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Options:
    config: Path | None
    data_dir: Path
    players: str | None
    game: str | None
    simulate: bool
    keys: Path | None
    fast: bool
    trace: Path | None
    port: int | None
    no_web: bool
    open_panel: bool
    self_test: bool
    night: int | None = None
    sound: Path | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    """How a run ended: whether by "switch off" in the menu, and whether every line is on disk."""

    switched_off: bool
    all_saved: bool


def launch(options: Options) -> Ending:
    """Run until told to stop.

    All that a person may have got wrong is checked before a night is started or a pin is touched.
    """
    loop = VirtualLoop() if options.fast else Loop()
    settings = load_settings(options.config, BOOK.house_rules)
    pack = load_pack(settings.voice.pack, PHRASE_FOLDERS, settings.voice.language)
    for skipped in pack.skipped:
        _log.warning("%s", escape(skipped))
    opening = _opening(options, settings, pack, loop)
    script = read_script(options.keys) if options.keys else None
    for output in filter(None, (options.trace, options.sound)):
        check_output(output, options.data_dir)
    wires = None
    if options.simulate or script is not None or not on_a_pi():
        settings = with_seat_ring(settings)
        wires = Wires(settings, loop, bus_hz=_BUS_HZ)
    for stop in signal.Signals:
        if stop.name in _STOP_SIGNALS:
            signal.signal(stop, lambda *_: loop.stop())
    # A thread that draws or renders would otherwise keep the dome and the sound waiting for 5 ms.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32" and not options.fast:
        _keep_waking(loop)

    with imports_never_collected(), ExitStack() as stack:
        board = stack.enter_context(closing(wires.board if wires else pi_board(settings)))
        pages = _pages(options, settings, loop, needed=wires is not None and script is None)
        if pages:
            stack.callback(pages.close)
        trace = stack.enter_context(closing(Trace(loop, options.trace)))
        tape = None
        if options.sound:
            tape = stack.enter_context(closing(Tape(options.sound, loop, lambda: trace.ready_at)))
        speaker = partial(_speaker, options, settings, loop, tape)
        build = Build(
            settings, pack, options.data_dir, loop, board, speaker, trace, pages, options.night
        )
        box = stack.enter_context(closing(Box(build)))
        loop.on_error = box.recover
        box.start(opening, self_test=options.self_test)
        if pages:
            pages.start(wires)
            _log.warning("The box is ready, at %s", pages.url)
            if options.open_panel:
                loop.worker("browser").post(partial(_browse, pages.url))
        if wires and script is not None:
            play_script(script, wires, box, loop.stop)
        loop.run()
    return Ending(box.switched_off, box.journal.close())


@contextmanager
def imports_never_collected() -> Iterator[None]:
    """Searching them for garbage stops every thread for 0.1 s, which breaks a count's sound.

    The sound and the pages import theirs after the start, so one freeze would not do.
    """
    modules = 0

    def freeze_if_imported(phase: str, _: object) -> None:
        nonlocal modules
        if phase == "stop" and len(sys.modules) > modules:
            modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_if_imported)
    try:
        yield
    finally:
        gc.callbacks.remove(freeze_if_imported)
        gc.unfreeze()


def _opening(options: Options, settings: Settings, pack: Pack, loop: Loop) -> tuple[Action, ...]:
    if options.players is None:
        return ()
    game = _game(options.game, options.data_dir) if options.game else None
    mode, lines = (game.mode, game.lines[:-1]) if game else (None, ())
    english = Wording(pack).in_language(ENGLISH)
    with closing(Preferences(options.data_dir, loop)) as preferences:
        rules = KeptRules(preferences, BOOK.house_rules, settings.rules).for_a_new_night
    try:
        names = tuple(name.strip() for name in options.players.split(","))
        players = standard(Action("players", names), BOOK)
        return opening_actions(
            BOOK, rules, players.words, mode, given=players.words, before_the_game=lines
        )
    except NeedsHouseRule as need:
        reason, setting = english.written(need.reason), " = ".join(need.remedy.words)
        raise UserError(f"--players: {reason} Set {setting} under [rules].") from need
    except Refusal as refusal:
        raise UserError(f"--players: {english.written(refusal.reason)}") from refusal
    except UserError as error:
        raise UserError(f"--players: {error}") from error


def _game(name: str, data_dir: Path) -> Listed:
    games = every_listed(GAMES, BOOK.empty_night(), data_dir)
    named = [game for game in games if keyword(game.name) == keyword(name)]
    named += [game for game in games if keyword(name) in map(keyword, game.also)]
    if not named:
        known = [game.name for game in games]
        advice = did_you_mean(keyword(name), known) or f" Use {', '.join(known)}."
        raise UserError(escape(f"--game: {excerpt(name)} is not a game.{advice}"))
    if named[0].mistake:
        raise UserError(f"--game: {named[0].mistake}")
    return named[0]


def _keep_waking(loop: Loop) -> None:
    """For Windows, where a thread that waits on a queue hears of Ctrl-C only when it wakes."""
    loop.call_later(0.25, lambda: _keep_waking(loop))


def _pages(options: Options, settings: Settings, loop: Loop, *, needed: bool) -> PageServer | None:
    """A box that has keys of its own plays on without its pages, unless a port was asked for."""
    if options.no_web:
        return None
    try:
        return PageServer(settings.web.port if options.port is None else options.port, loop)
    except UserError as error:
        if needed or options.port is not None:
            raise
        _log.warning("%s The box goes on without its pages.", error)
        return None


def _browse(url: str) -> None:
    """Not for the main loop: some browsers do not return until they are closed."""
    import webbrowser

    if not webbrowser.open(url):
        _log.warning("No browser would start. Open that address in one.")


def _speaker(
    options: Options, settings: Settings, loop: Loop, tape: Tape | None, report: Report
) -> Speaker:
    pipeline = SpeechPipeline(
        settings.voice,
        loop,
        lambda problem: loop.post(lambda: report(Part.SPEECH, problem)),
        data_dir=options.data_dir,
        cache_dir=default_cache_dir(),
    )
    if options.fast and not tape:
        return TimedSpeaker(loop, pipeline)
    sound, played = settings.sound, tape.add if tape else None
    output = (
        Output(loop, played) if options.fast else DeviceOutput(sound.device, loop, report, played)
    )
    return ClipSpeaker(loop, pipeline, output, sound.offset_ms / 1000)
