"""How each kind of picture is made."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageOps

from companion.core.errors import UserError
from hardware.drawing.pictures import Picture, run

_OVERSAMPLING = 2
_MARGIN = 60


def wireviz(picture: Picture) -> None:
    run("wireviz", "--format", "s", picture.sources[0])


def pdf(picture: Picture) -> None:
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    with TemporaryDirectory() as scratch:
        printed = Path(scratch, "printed.pdf")
        run(
            "chromium" if shutil.which("chromium") else "chromium-browser",
            *("--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"),
            *("--disable-component-update", "--disable-sync", "--no-pdf-header-footer", *as_root),
            f"--user-data-dir={scratch}",
            f"--print-to-pdf={printed}",
            picture.sources[0].as_uri(),
        )
        if not re.search(r"^Pages: +1$", run("pdfinfo", printed), re.MULTILINE):
            raise UserError(f"{picture.sources[0].name} no longer fits on one page. Shorten it.")
        shutil.copyfile(printed, picture.path)


def preview(picture: Picture) -> None:
    stem = picture.path.with_suffix("")
    run("pdftoppm", "-png", "-singlefile", *picture.options, picture.sources[0], stem)
    _shrink(picture.path)


def solid(picture: Picture) -> None:
    options = ("--hardwarnings", "--export-format", "binstl", *picture.options)
    said = run("openscad", *options, "-o", picture.path, picture.sources[0])
    if re.search(r"Simple: +no|WARNING", said):
        raise UserError(f"{picture.path.name} is not a valid solid:\n{said[-1500:].strip()}")


def photo(picture: Picture) -> None:
    # OpenSCAD needs a screen to export a picture.
    command = ["openscad", "--hardwarnings", "--colorscheme=Tomorrow", *picture.options]
    if not os.environ.get("DISPLAY"):
        command = ["xvfb-run", "--auto-servernum", *command]
    run(*command, "-o", str(picture.path), str(picture.sources[0]))
    _crop(picture.path)
    _shrink(picture.path)


def _crop(path: Path) -> None:
    with Image.open(path) as opened:
        image = opened.convert("RGB")
    background = tuple(image.crop((0, 0, 1, 1)).tobytes())
    subject = ImageChops.difference(image, Image.new("RGB", image.size, background)).getbbox()
    ImageOps.expand(image.crop(subject), _MARGIN, background).save(path)


def _shrink(path: Path) -> None:
    """It was drawn too large, so that this smooths its edges."""
    with Image.open(path) as image:
        small = image.convert("RGB").reduce(_OVERSAMPLING)
    small.save(path, optimize=True)
