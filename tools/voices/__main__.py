"""Renders the clips that the shipped voices lack, and drops those that are no longer said.

A speech recogniser checks each new clip against its text. One that it mishears is rendered in other
ways, and the best is kept.
"""

import io
import json
import zipfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import click
import soundfile

from companion.audio.playback import RATE
from companion.audio.samples import Wave, polish
from companion.audio.speech_text import clip_name, is_number
from companion.audio.voices import shipped_path
from companion.core.language import language_codes
from tools.voices.judge import Judge, Mark
from tools.voices.sources import RECIPES, Studio
from tools.voices.texts import shipped_texts

_COMPRESSION = 0.94
"""libsndfile makes 21 kbit/s of it."""
_UNHEARD = Mark(-1)
_KINDS = ("names", "numbers", "phrases")


class Archive:
    """A voice's zip. Each clip's comment there is its mark, and what was heard if that is low."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.clips: dict[str, tuple[bytes, Mark]] = {}
        if path.exists():
            with zipfile.ZipFile(path) as archive:
                for entry in archive.infolist():
                    mark = Mark(*json.loads(entry.comment or "[1]"))
                    self.clips[entry.filename.removesuffix(".opus")] = archive.read(entry), mark

    def wave(self, text: str) -> Wave:
        return decoded(self.clips[clip_name(text)][0])

    def save(self) -> None:
        """The same clips give the same bytes, so that Git stores only what has changed."""
        with zipfile.ZipFile(draft := io.BytesIO(), "w") as archive:
            for name, (data, mark) in sorted(self.clips.items()):
                entry = zipfile.ZipInfo(f"{name}.opus")
                entry.comment = b"" if mark.passed else json.dumps(mark).encode()
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        self._path.write_bytes(draft.getvalue())


def decoded(data: bytes) -> Wave:
    wave: Wave = soundfile.read(io.BytesIO(data), dtype="float32")[0]
    return wave


class VoiceMaker:
    """The work on one language's voice."""

    def __init__(self, language: str, folder: Path) -> None:
        self.archive = Archive(shipped_path(language))
        self._language, self._folder = language, folder
        self._recipe = RECIPES[language]
        self._studio = Studio(self._recipe, folder)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._language, self._folder, self.archive.wave)

    def render(self, kind: str, texts: Sequence[str], *, check: bool) -> None:
        """Take after take, for as long as a text is misheard and there is another way to say it."""
        clips = self.archive.clips
        ways = {text: self._recipe.takes(kind, text, self._language) for text in texts}
        while takes := {text: left.pop(0) for text, left in ways.items() if left}:
            click.echo(f"{self._language}: {len(takes)} takes of {kind}")
            raw = dict(zip(takes, self._studio.record(list(takes.values())), strict=True))
            made = {text: self._encoded(text, wave) for text, wave in raw.items()}
            marks = dict.fromkeys(made, _UNHEARD)
            if check:
                marks = self._judge.marks(kind, {t: decoded(data) for t, data in made.items()})
            for text, mark in marks.items():
                name = clip_name(text)
                if name not in clips or mark.score > clips[name][1].score:
                    clips[name] = made[text], mark
                if mark.passed or not check:
                    del ways[text]
            self.archive.save()

    def _encoded(self, text: str, raw: Wave) -> bytes:
        clip = polish(self._recipe.wave(raw), number=is_number(text))
        file = io.BytesIO()
        soundfile.write(file, clip, RATE, "OPUS", format="OGG", compression_level=_COMPRESSION)
        return file.getvalue()


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=click.Choice(language_codes()))
@click.option("--only", "kinds", type=click.Choice(_KINDS), multiple=True, help="Just this kind.")
@click.option("--again", multiple=True, metavar="TEXT", help="Render this text afresh.")
@click.option("--quick", is_flag=True, help="Leave the check of new clips to a later run.")
@click.option("--doubtful", is_flag=True, help="List the clips that are still misheard.")
@click.option("--data-dir", type=click.Path(path_type=Path), required=True, hidden=True)
def main(
    languages: Sequence[str],
    kinds: Sequence[str],
    again: Sequence[str],
    quick: bool,
    doubtful: bool,
    data_dir: Path,
) -> None:
    for language in languages or RECIPES:
        maker, wanted = VoiceMaker(language, data_dir), shipped_texts(language)
        clips = maker.archive.clips
        kept = {clip_name(text) for texts in wanted.values() for text in texts}
        for name in clips.keys() - (kept - set(map(clip_name, again))):
            del clips[name]
        maker.archive.save()
        for kind in kinds or _KINDS:
            done = {name for name, (_, mark) in clips.items() if quick or mark != _UNHEARD}
            maker.render(
                kind, [t for t in wanted[kind] if clip_name(t) not in done], check=not quick
            )
            marks = {text: clips[clip_name(text)][1] for text in wanted[kind]}
            misheard = {text: mark for text, mark in marks.items() if 0 <= mark.score < 1}
            unheard = list(marks.values()).count(_UNHEARD)
            click.echo(
                f"{language}: {len(marks)} {kind}, {len(misheard)} misheard, {unheard} unchecked"
            )
            for text, mark in misheard.items() if doubtful else ():
                click.echo(f"  {mark.score:.2f} {text} was heard as: {mark.heard}")


if __name__ == "__main__":
    main(prog_name="scripts/render-voices")
