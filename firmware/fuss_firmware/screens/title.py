"""The title: the saucer lands on the sleeping estate."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.hardware.buttons import B
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.ui import sheet
from fuss_firmware.ui.menu import LIST_BUTTONS, Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from displayio import TileGrid

    from fuss_firmware.console import Console

CONTINUE, SOLO, TWO_PLAYERS, LESSONS, HOW_TO_PLAY, SCORES, SETTINGS = range(7)

# A tile of the sky sheet, and its place in hundredths of the width and of the sky's height.
_SKY = ((0, 7, 14), (1, 90, 10), (2, 22, 5), (2, 68, 6), (1, 14, 52), (2, 45, 56), (2, 3, 40))
_LANDING_FRAMES = 40


def can_continue(console: Console) -> bool:
    snapshot = console.store.contents.snapshot
    return snapshot is not None and drive.exists(drive.board_path(snapshot[:ID_SIZE]))


def choose(console: Console, saucer_lands: bool) -> int:
    style = console.style
    page = Page(console, b"", console.say.all("list_hints")[:2])
    ground = style.height // 2 - (1 if style.mono else 14)
    page.skyline(ground)
    logo, saucer = sheet.load("logo"), sheet.load("saucer")
    if style.mono:
        logo.sprite(page.group, 8, 0)
    else:
        sky = sheet.load("sky")
        for tile, across, down in _SKY:
            sheet.place(
                sky.sprite(page.group), tile, style.width * across // 100, ground * down // 100
            )
        logo.sprite(page.group, (style.width - logo.width) // 2 - 6, 18)
    rest_y = ground - saucer.height - (7 if style.mono else -1)
    ship = saucer.sprite(page.group, style.width - saucer.width - 6, rest_y)
    if saucer_lands:
        ship.y = -saucer.height
        console.backdrop = _land(ship, rest_y)
    page.top = ground + (1 if style.mono else 4)
    page.rows = (style.height - page.top - style.font.height) // style.pitch
    first = CONTINUE if can_continue(console) else SOLO
    menu = Menu(page, console.say.all("title")[first:])
    menu.press([button for button in LIST_BUTTONS if button != B])
    return first + menu.selected


def _land(ship: TileGrid, rest_y: int) -> Iterator[None]:
    drop = rest_y - ship.y
    for left in range(_LANDING_FRAMES, -1, -1):
        ship.y = rest_y - drop * left * left // _LANDING_FRAMES**2
        yield
