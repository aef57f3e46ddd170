"""A board or an estate before it is chosen: a small map, and a few lines beside it."""

from __future__ import annotations

from displayio import Bitmap, Group, TileGrid

from fuss_firmware.assets import formats, sprites
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, picture, tile
from fuss_firmware.buttons import DIRECTIONS
from fuss_firmware.game.medals import medal, medal_icon
from fuss_firmware.runtime import memory
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.ui.page import Page

HEIGHT: Final = 38 if TINY else 44 if SMALL else 84
_COLUMNS: Final = 12  # of the lines
_MARGIN: Final = 3 if SMALL else 8  # half a landmark
_INKS: Final = (PLAIN, PLAIN, GOLD, DIM)


class Preview:
    def __init__(self, page: Page, top: int) -> None:
        memory.make_way_for_pictures()
        page.console.load_when_idle("")
        style = page.style
        x, pitch = page.left + (page.columns - _COLUMNS) * style.cell, HEIGHT // len(_INKS)
        self._lines = [Line(style, page.group, x, top + 2 + at * pitch) for at in range(len(_INKS))]
        self._bitmap = Bitmap(x - page.left - style.cell // 2, HEIGHT, 2)
        self._group = Group(x=page.left, y=top)
        self._group.append(TileGrid(self._bitmap, pixel_shader=style.inks[DIM]))
        page.group.append(self._group)
        self._sheet = sprites.load(picture("landmarks"))

    def show(self, board: BoardSummary, lines: list[bytes]) -> None:
        for line, text, ink in zip(self._lines, lines, _INKS):
            line.set(text, ink)
        file, bitmap = board.open(), self._bitmap
        centres = [file.centre(space) for space in range(len(file.centres) // 4)]
        xs = _fitted([x for x, _ in centres], bitmap.width)
        ys = _fitted([y for _, y in centres], HEIGHT)
        bitmap.fill(0)
        for space in range(len(centres) - 1):
            for end in {file.exit(space, key) for key in DIRECTIONS}:
                if end < space:
                    _draw_street(bitmap, xs[space], ys[space], xs[end], ys[end])
        marks = [(tile("landmarks.house"), house) for house in range(board.houses)]
        marks += [(tile("landmarks.start"), board.start), (tile("landmarks.saucer"), -1)]
        while len(self._group) > 1:
            self._group.pop()
        for look, space in marks:
            sprites.place(self._sheet.sprite(self._group), look, xs[space], ys[space])


def _draw_street(bitmap: Bitmap, x: int, y: int, end_x: int, end_y: int) -> None:
    across, down = end_x - x, end_y - y
    length = max(abs(across), abs(down), 1)
    for step in range(length + 1):
        bitmap[x + across * step // length, y + down * step // length] = 1


def _fitted(values: list[int], size: int) -> list[int]:
    low, span = min(values), max(1, max(values) - min(values))
    return [_MARGIN + (value - low) * (size - 1 - 2 * _MARGIN) // span for value in values]


def best_and_next(medals: bytes, win: int, best: int) -> list[bytes]:
    """Two lines: the best score beside the medal of the best `win`, and the medal to play for."""
    earned = medal(medals, win)
    coming = max(earned + 1, formats.BRONZE)
    lines = [translate("preview.unplayed"), b""]
    if best:
        lines[0] = translate("preview.best") % (best, medal_icon(earned))
    if coming <= formats.GOLD:
        lines[1] = translate("preview.next") % (medals[coming - formats.BRONZE], medal_icon(coming))
    return lines
