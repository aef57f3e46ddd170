"""The title: the saucer lands on the sleeping estate."""

from __future__ import annotations

from fuss_firmware import loading
from fuss_firmware.built import SMALL, TITLE_ROWS, go, picture, text, tile
from fuss_firmware.buttons import LIST_BUTTONS, B
from fuss_firmware.menus.menu import Menu
from fuss_firmware.menus.page import Page
from fuss_firmware.saves.waiting_game import has_waiting_game
from fuss_firmware.ui import sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from displayio import TileGrid

    from fuss_firmware.built import Next
    from fuss_firmware.console import Console

_CONTINUE = ((text("title.continue"), go("game")),)
_GAMES = ((text("title.solo"), go("new_game", 1)), (text("title.two_players"), go("new_game", 2)))

_MOON, _STAR, _SPECK = tile("sky.moon"), tile("sky.star"), tile("sky.speck")
# Each has its place in hundredths of the width and of the sky's height.
_SKY = (
    (_MOON, 7, 14),
    (_STAR, 90, 10),
    (_SPECK, 22, 5),
    (_SPECK, 68, 6),
    (_STAR, 14, 52),
    (_SPECK, 45, 56),
    (_SPECK, 3, 40),
)
_LANDING_FRAMES = 40


def show(console: Console, saucer_lands: bool = False) -> Next:
    say, style = console.say, console.style
    page = Page(console, b"", [say("hint.choose"), say("hint.ok")], estate=False)
    ground = style.height // 2 - (1 if SMALL else 14)
    _draw_night(page, ground, saucer_lands)
    page.top = ground + (1 if SMALL else 4)
    page.rows = (style.height - page.top - style.font.height) // style.pitch
    rows = _CONTINUE * has_waiting_game(console) + _GAMES + TITLE_ROWS
    menu = Menu(page, [say(label) for label, _ in rows])
    console.load_when_idle(loading.FOR_MENUS + loading.FOR_PLAY)
    menu.press([button for button in LIST_BUTTONS if button != B])
    return rows[menu.selected][1]


def _draw_night(page: Page, ground: int, saucer_lands: bool) -> None:
    console, style = page.console, page.style
    console.canvas.skyline(page.group, ground)
    logo, saucer = sheet.load(picture("logo")), sheet.load(picture("saucer"))
    if SMALL:
        logo.sprite(page.group, 8, 0)
    else:
        sky = sheet.load(picture("sky"))
        for light, across, down in _SKY:
            x, y = style.width * across // 100, ground * down // 100
            sheet.place(sky.sprite(page.group), light, x, y)
        logo.sprite(page.group, (style.width - logo.width) // 2 - 6, 18)
    rest_y = ground - saucer.height - (7 if SMALL else -1)
    ship = saucer.sprite(page.group, style.width - saucer.width - 6, rest_y)
    if saucer_lands:
        ship.y = -saucer.height
        console.backdrop = _land(ship, rest_y)


def _land(ship: TileGrid, rest_y: int) -> Iterator[None]:
    drop = rest_y - ship.y
    for left in range(_LANDING_FRAMES, -1, -1):
        ship.y = rest_y - drop * left * left // _LANDING_FRAMES**2
        yield
