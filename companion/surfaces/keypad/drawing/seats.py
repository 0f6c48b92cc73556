"""The table on the OLED: each player's name, card and tokens, as large as their number allows."""

from collections.abc import Sequence
from itertools import accumulate

from companion.core.pictures import Card, CardStyle, Icon, Tokens
from companion.live.board import Place
from companion.surfaces.keypad.drawing.canvas import ROW, UNDER_TITLE, WIDTH, Canvas, Line
from companion.surfaces.keypad.drawing.fit import Fitter, share
from companion.surfaces.keypad.drawing.font import NARROW, NORMAL, Font, width
from companion.surfaces.keypad.drawing.sprites import sprite

_GAP = 3
_SMALL_CARD = 11
_HALF = 20
"""The height of one of two rows."""
_NO_CARD = Card("", CardStyle.AWAITED)


def draw_seats(canvas: Canvas, fitter: Fitter, cells: Sequence[Place]) -> None:
    if len(cells) <= 4:
        _large_cards(canvas, fitter, cells)
    elif len(cells) <= 6:
        _cards_beside_names(canvas, fitter, cells)
    else:
        _small_cards(canvas, fitter, cells)


def _large_cards(canvas: Canvas, fitter: Fitter, cells: Sequence[Place]) -> None:
    room = WIDTH // len(cells)
    font = _font_for(fitter, cells, room - _GAP)
    for place, cell in enumerate(cells):
        middle = place * room + room // 2
        name = _name(fitter, cell, room - _GAP, font)
        _draw_name(canvas, cell, name, middle - name.width // 2, UNDER_TITLE)
        _draw_card(canvas, cell, middle - 9, UNDER_TITLE + 11, 19, 21)
        tokens = sprite(Tokens(cell.tokens), 7, room - 1)
        canvas.stamp(tokens, middle - tokens.width // 2, UNDER_TITLE + 33)


def _cards_beside_names(canvas: Canvas, fitter: Fitter, cells: Sequence[Place]) -> None:
    names = [fitter.whole(cell.player) for cell in cells]
    wants = [max(23, *(width(name, NARROW) for name in names[at::3])) for at in range(3)]
    card = 15 if max(wants) == 23 else _SMALL_CARD
    rooms = share(wants, WIDTH - 3 * (card + 2) - 2 * _GAP - 1)
    lefts = [0, *accumulate(card + 2 + room + _GAP for room in rooms)]
    font = _font_for(fitter, cells, min(rooms))
    for place, cell in enumerate(cells):
        left, top, room = lefts[place % 3], UNDER_TITLE + place // 3 * _HALF, rooms[place % 3]
        _draw_card(canvas, cell, left, top, card, _HALF - 1)
        _draw_name(canvas, cell, _name(fitter, cell, room, font), left + card + 2, top)
        canvas.stamp(sprite(Tokens(cell.tokens), 7, room), left + card + 2, top + 12)


def _small_cards(canvas: Canvas, fitter: Fitter, cells: Sequence[Place]) -> None:
    across = -(-len(cells) // 2)
    pitch = (WIDTH + 2) // across
    font = _font_for(fitter, cells, pitch - _GAP - 1)
    cards = [place * pitch + (pitch - 24) // 2 for place in range(across)]
    for row, top in ((cells[:across], UNDER_TITLE - 1), (cells[across:], UNDER_TITLE + _HALF)):
        wants = [width(fitter.whole(cell.player), font) for cell in row]
        for cell, card, (left, room) in zip(row, cards, _name_spaces(wants, cards), strict=False):
            name = _name(fitter, cell, room, font)
            over_card = card + (_SMALL_CARD - name.width) // 2
            _draw_name(canvas, cell, name, max(left, min(over_card, left + room - name.width)), top)
            _draw_card(canvas, cell, card, top + ROW, _SMALL_CARD, _SMALL_CARD)
            tokens = sprite(Tokens(cell.tokens), _SMALL_CARD, _SMALL_CARD)
            canvas.stamp(tokens, card + 12, top + ROW + (_SMALL_CARD - tokens.height) // 2)


def _name_spaces(wants: Sequence[int], cards: Sequence[int]) -> list[tuple[int, int]]:
    """The left and width of each. Short names lend to long ones while each is over its card."""
    room = WIDTH - 1 - _GAP * (len(cards) - 1)
    for asked in ([*wants, 2 * _SMALL_CARD][: len(cards)], [0] * len(cards)):
        rooms = share(asked, room)
        spaces = list(zip(accumulate((r + _GAP for r in rooms), initial=1), rooms, strict=False))
        placed = zip(spaces, cards, strict=True)
        if sum(asked) <= room and all(x <= card + 7 <= x + r for (x, r), card in placed):
            break
    return spaces


def _font_for(fitter: Fitter, cells: Sequence[Place], room: int) -> Font:
    return NORMAL if all(width(fitter.whole(c.player), NORMAL) <= room for c in cells) else NARROW


def _name(fitter: Fitter, cell: Place, room: int, font: Font) -> Line:
    name = fitter.line(cell.player, room, (font,))
    if cell.card:
        fitter.words[-1] += f" {cell.card.face}"
    return name


def _draw_name(canvas: Canvas, cell: Place, name: Line, left: int, top: int) -> None:
    if cell.lit:
        canvas.rounded(left - 1, top, name.width + 2, ROW)
    canvas.text(name, left, top + 1, lit=not cell.lit)


def _draw_card(canvas: Canvas, cell: Place, left: int, top: int, width: int, height: int) -> None:
    mask = sprite(Icon.CHAIR if cell.away else cell.card or _NO_CARD, height, width)
    left += (width - mask.width) // 2
    canvas.stamp(mask, left, top + (height - mask.height) // 2)
    if cell.lit and not (cell.card or cell.away):
        canvas.centred(Line("?", NORMAL), left + mask.width // 2, top + (height - 7) // 2)
