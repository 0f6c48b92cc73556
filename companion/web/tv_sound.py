"""The box's own voice, as WAV files for a TV. Nothing is loaded until a TV asks for sound."""

from __future__ import annotations

import asyncio
import io
import wave
from concurrent.futures import Future
from typing import TYPE_CHECKING

from aiohttp import web

from companion.audio.playback import RATE
from companion.base.loop import Loop
from companion.base.ports import CountPlan, Sentence
from companion.settings.load import default_cache_dir
from companion.web.shared_state import GameAccess
from companion.web.speaker_mirror import Cue

if TYPE_CHECKING:
    from companion.audio.samples import Clip
    from companion.audio.studio import Studio

_LONGEST_WAIT = 10.0


class TvSound:
    """Its studio shares the speaker's cache, so most clips are already made."""

    def __init__(self, game: GameAccess, loop: Loop) -> None:
        self._game = game
        self._loop = loop
        self._worker: Loop | None = None
        self._studio: Studio | None = None
        self._made: dict[int, Future[bytes | None]] = {}

    async def serve(self, request: web.Request) -> web.Response:
        """Only what the box is playing, and each is made once however many ask."""
        cues = {cue.number: cue for cue in self._game.speaker.cues.values()}
        self._made = {number: made for number, made in self._made.items() if number in cues}
        number = int(request.match_info["number"])
        if number not in cues:
            raise web.HTTPNotFound
        if number not in self._made:
            made = self._made[number] = Future()
            made.set_running_or_notify_cancel()  # so that one page's giving up cancels nothing
            self._worker = self._worker or self._loop.worker("tv-sound")
            self._worker.post(lambda: self._make(cues[number], made))
        try:
            body = await asyncio.wait_for(asyncio.wrap_future(self._made[number]), _LONGEST_WAIT)
        except TimeoutError:
            body = None
        if body is None:
            raise web.HTTPServiceUnavailable(text="The box's voice is not working.")
        return web.Response(body=body, content_type="audio/wav")

    def close(self) -> None:
        if self._worker:
            self._worker.finish(self._close_studio, timeout=0.5)

    def _close_studio(self) -> None:
        if self._studio:
            self._studio.close()

    def _make(self, cue: Cue, made: Future[bytes | None]) -> None:
        from companion.audio.effects import effect_clip

        def deliver(clip: Clip | None) -> None:
            made.set_result(None if clip is None else _wav(clip))

        if isinstance(cue.sound, Sentence):
            self._ready_studio().sentence(cue.sound.parts, deliver)
        elif isinstance(cue.sound, CountPlan):
            self._ready_studio().count(cue.sound, deliver)
        else:
            deliver(effect_clip(cue.sound))

    def _ready_studio(self) -> Studio:
        from companion.audio.studio import Studio

        game = self._game
        assert self._worker
        self._studio = self._studio or Studio(
            self._worker,
            game.voice,
            lambda problem: None,  # the speaker meets the same faults, and reports them
            data_dir=game.data_dir,
            cache_dir=default_cache_dir(),
        )
        self._studio.set_voice(game.speaker.voice or game.voice.name)
        return self._studio


def _wav(clip: Clip) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, len(clip), "NONE", ""))
        sound.writeframes(clip.tobytes())
    return file.getvalue()
