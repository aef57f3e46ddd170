"""The self-test's first page on a panel of one's own: what to look for, and the key to change."""

from __future__ import annotations

from displayio import Bitmap, Palette, TileGrid

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import MONO, glyphs
from fuss_firmware.buttons import NAMES
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

# Where the controller's last row is in the picture, by quarter turn. Its last column is the next.
_EDGES: Final = glyphs("↓→↑←↓→↑")
_STEPS: Final = 4
_GIVE_UP_MS: Final = 60_000


def show(console: Console) -> Route:
    hints = [translate("card.next")]
    page = Page(console, translate("self_test.heading"), hints, skyline=False, use_label=True)
    _mark_edges(page)
    turns = console.display.rotation // 90
    checks = [(translate("card.turned"), b"rotation")]
    for edge, key in ((turns, b"rowstart +/-"), (turns + 1, b"colstart +/-")):
        sides = _EDGES[edge : edge + 1] + b"/" + _EDGES[edge + 2 : edge + 3]
        checks.append((translate("card.noise") % sides, key))
    checks.append((translate("card.negative"), b"invert"))
    left, gap = (page.columns - 23) // 2, 2 if page.rows > 10 else 1
    for row, (sign, key) in enumerate(checks):
        page.write(gap * row + 1, sign, column=left)
        page.write(gap * row + 1, key, GOLD, left + 11)
    if not MONO:
        _swatch(page, gap * len(checks) + 1, left)
    console.wait_for_press(range(len(NAMES)), timeout_ms=_GIVE_UP_MS)
    return go("self_test", True)


def _mark_edges(page: Page) -> None:
    """A frame, and stairs of one pixel a step: those that are missing count a small offset."""
    width, height = page.style.width, page.style.height
    page.frame(0, 0, width, height, PLAIN)
    for step in range(1, _STEPS):
        for x in (step, width - 1 - step):
            page.box(x, height // 2 + 4 * step, 1, 3, PLAIN)
        for y in (step, height - 1 - step):
            page.box(4 * step, y, 3, 1, PLAIN)


def _swatch(page: Page, row: int, left: int) -> None:
    style = page.style
    page.write(row, translate("card.not_red"), column=left)
    page.write(row, b"bgr", GOLD, left + 11)
    red = Palette(1)
    red[0] = 0xFF0000
    x, y = page.left + left * style.cell, page.top + (row + 1) * style.row_height
    swatch = Bitmap(9 * style.cell, style.row_height, 1)
    page.group.append(TileGrid(swatch, pixel_shader=red, x=x, y=y))
