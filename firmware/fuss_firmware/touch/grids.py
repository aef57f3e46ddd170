"""What can be touched among the estates and the puzzles. A tap picks one, and a second opens it."""

from __future__ import annotations

from fuss_firmware.built import SMALL, glyphs
from fuss_firmware.buttons import LEFT, RIGHT, A
from fuss_firmware.touch.targets import PICK, Target
from fuss_firmware.touch.touch_input import Offer
from fuss_firmware.ui import preview
from fuss_firmware.ui.style import DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import TileGrid

    from fuss_firmware.touch.targets import Box
    from fuss_firmware.ui.page import Page


def draw_arrows(page: Page) -> None:
    """Beside an estate's name, if there is room. A pip is small, and a thumb may miss it by one."""
    if not SMALL:
        page.write(0, glyphs("←"), DIM, -1)
        page.write(0, glyphs("→"), DIM, page.columns)


def offer_estates(page: Page, top: int, grid: TileGrid | None, count: int, selected: int) -> None:
    """The preview at `top` opens the estate too, and either half of what is above it steps."""
    width, half = page.style.width, page.style.width // 2
    targets = [
        Target((0, top, width, preview.HEIGHT), (A,), ignores_double_tap=True),
        Target((0, 0, half, top), (LEFT,)),
        Target((half, 0, half, top), (RIGHT,)),
    ]
    if grid is not None:
        size = grid.tile_width
        for place in range(count):
            row, column = divmod(place, grid.width)
            box = grid.x + column * size, grid.y + row * size, size, size
            targets.append(_cell(page, box, place, selected))
    page.console.touch.offer = Offer(targets)


def offer_puzzles(page: Page, first_column: int, sets: list[list[int]], selected: int) -> None:
    """A set's name stands for its first puzzle."""
    cell, height, targets = page.style.cell, page.row_height, []
    for row, places in enumerate(sets):
        top = page.top + row * height
        for column, place in enumerate(places, first_column):
            box = page.left + column * cell, top, cell, height
            targets.append(_cell(page, box, place, selected))
        named = selected if selected in places else places[0]
        targets.append(
            _cell(page, (page.left, top, (first_column - 1) * cell, height), named, selected)
        )
    page.console.touch.offer = Offer(targets)


def _cell(page: Page, box: Box, place: int, selected: int) -> Target:
    return Target(box, (A if place == selected else PICK + place,), page.style.cell)
