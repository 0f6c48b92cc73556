"""A moment's celebration, drawn over a frame: a picture that grows among turning rays."""

import math
from dataclasses import replace
from functools import cache

from PIL import Image, ImageDraw

from companion.live.announcer import Flourish
from companion.phrases import Wording
from companion.surfaces.keypad.drawing.canvas import MIDDLE, RULE, WIDTH, Canvas
from companion.surfaces.keypad.drawing.fit import Fitter
from companion.surfaces.keypad.drawing.font import BIG, STRONG
from companion.surfaces.keypad.drawing.paint import Frame
from companion.surfaces.keypad.drawing.sprites import sprite

_HEIGHTS = (21, 29, 35)
_CENTRE = 19
_RAYS, _TURNS = 16, 3


def draw_flourish(under: Frame, flourish: Flourish, step: int, wording: Wording) -> Frame:
    """The hint and the words of the frame `under` it stay, since its keys go on working."""
    canvas = Canvas()
    caption = Fitter(wording).line(flourish.of.caption, WIDTH, (BIG[-1], *STRONG))
    canvas.image.paste(under.image)
    canvas.image.paste(_rays(step % _TURNS))
    mask = sprite(flourish.of.picture, _HEIGHTS[min(step, len(_HEIGHTS) - 1)])
    canvas.stamp(mask, MIDDLE - mask.width // 2, _CENTRE - mask.height // 2)
    canvas.centred(caption, MIDDLE, RULE - 3 - caption.height)
    return replace(under, image=canvas.image)


@cache
def _rays(turn: int) -> Image.Image:
    image = Image.new("1", (WIDTH, RULE))
    draw = ImageDraw.Draw(image)
    for ray in range(_RAYS):
        start = (ray + turn / _TURNS) * math.tau / _RAYS
        edge = [
            (MIDDLE + round(WIDTH * math.cos(angle)), _CENTRE + round(WIDTH * math.sin(angle)))
            for angle in (start, start + 0.12)
        ]
        draw.polygon([(MIDDLE, _CENTRE), *edge], fill=255)
    draw.ellipse((MIDDLE - 33, _CENTRE - 30, MIDDLE + 33, _CENTRE + 30), fill=0)
    draw.rectangle((0, 2 * _CENTRE, WIDTH, RULE), fill=0)
    return image
