"""The box's own sound, as WAV files for a TV."""

import asyncio
import io
import wave
from concurrent.futures import Future

from aiohttp import web

from companion.audio.playback import RATE
from companion.surfaces.web.speaker_mirror import SpeakerMirror

_LONGEST_WAIT = 10.0


class TvSound:
    """The handler of /_/sound/N, which asks the box's speaker for the samples of cue N."""

    def __init__(self, speaker: SpeakerMirror) -> None:
        self._speaker = speaker
        self._made: dict[int, Future[bytes | None]] = {}

    async def serve(self, request: web.Request) -> web.Response:
        """Only what the box has just played, and each is made once however many ask."""
        cues = {cue.number: cue for cue in self._speaker.cues}
        self._made = {number: made for number, made in self._made.items() if number in cues}
        number = int(request.match_info["number"])
        if number not in cues:
            raise web.HTTPNotFound
        if number not in self._made:
            made = self._made[number] = Future()
            made.set_running_or_notify_cancel()  # so that one page's giving up cancels nothing
            self._speaker.samples(
                cues[number].sound, lambda samples: made.set_result(samples and _wav(samples))
            )
        try:
            body = await asyncio.wait_for(asyncio.wrap_future(self._made[number]), _LONGEST_WAIT)
        except TimeoutError:
            body = None
        if body is None:
            raise web.HTTPServiceUnavailable(text="The box's voice is not working.")
        return web.Response(body=body, content_type="audio/wav")


def _wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()
