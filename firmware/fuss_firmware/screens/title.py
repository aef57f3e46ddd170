"""The title: the saucer lands on the sleeping estate. Left alone, it chats and shows a demo."""

from __future__ import annotations

from adafruit_ticks import ticks_ms
from displayio import Group

from fuss_firmware.assets import sprites
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, WEB, picture, setting, table, text_id
from fuss_firmware.buttons import LIST_BUTTONS, B
from fuss_firmware.game.saved import can_continue, can_review
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_CONTINUE = ((text_id("title.continue"), go("game")),)
_REVIEW = ((text_id("title.why_lost"), go("review")),)
_GAMES: tuple[tuple[int, Route], ...] = (
    (text_id("title.tour"), go("tour")),
    (text_id("title.solo"), go("new_game", 1)),
    (text_id("title.two_players"), go("new_game", 2)),
)
if WEB:
    _GAMES = (_GAMES[0], (text_id("tonight.heading"), go("tonight"))) + _GAMES[1:]

# Each has its place in hundredths of the width and of the sky's height, and its size.
_STARS: Final = ((90, 10, 2), (22, 5, 1), (68, 6, 1), (12, 42, 2), (95, 38, 1), (3, 34, 1))
_LANDING_FRAMES: Final = 40
_BANTER_COLUMNS: Final = 25
_BANTER_HEIGHT: Final = 9 if TINY else 30 if SMALL else 46
_MOON_X, _MOON_Y, _LOGO_Y = (2, 1, 7) if SMALL else (9, 7, 6 if WEB else 16)
_FIRST_LINE_MS: Final = 3000
_LINE_MS: Final = 4300
_LINES_BEFORE_A_DEMO: Final = 4


def show(console: Console, saucer_lands: bool = False, demos_shown: int = 0) -> Route:
    style = console.style
    usual_rows = _GAMES + tuple([(label, go(name)) for label, name in table("title_rows")])
    rows, selected = usual_rows, 0
    if can_continue(console.store.contents):
        rows = _CONTINUE + rows
    elif can_review(console.store.contents):
        rows, selected = _REVIEW + rows, 1
    hints, bottom = [], style.height
    # Whoever has played a game can do without hints, and the page needs the room for taller rows.
    if not WEB and (SMALL or rows is usual_rows):
        hints = [translate("hint.choose"), translate("hint.ok")]
        bottom -= style.font.height
    page = Page(console, b"", hints, skyline=False)
    ground = style.height // 2 - (1 if SMALL else 26 if WEB else 14)
    _draw_night(page, ground, saucer_lands)
    page.top = ground + (1 if TINY else 2)
    page.row_height = style.row_height if SMALL else style.font.height
    page.rows = (bottom - page.top) // page.row_height
    menu = Menu(page, [translate(label) for label, _ in rows], selected)
    if saucer_lands and can_continue(console.store.contents):  # somebody is back for their game
        console.load_when_idle(memory.RULES + memory.PLAY + memory.AIMING + memory.MENUS)
    usable = [button for button in LIST_BUTTONS if button != B]
    banter, said = _banter(page, ground), 0
    while menu.wait_for_press(usable, _LINE_MS if said else _FIRST_LINE_MS) == NOTHING:
        if menu.selected != selected:  # somebody is here
            said, demos_shown, selected = 0, 0, menu.selected
        is_due = said >= _LINES_BEFORE_A_DEMO and demos_shown < table("demo_count")
        if is_due and console.settings[setting("speed")]:
            return go("demo", demos_shown)
        next(banter)
        said += 1
    return rows[menu.selected][1]


def _banter(page: Page, ground: int) -> Iterator[None]:
    """A new line at each step, in the sky or, where that is too small, in place of the roofs."""
    style = page.style
    left, y = (style.width - _BANTER_COLUMNS * style.cell) // 2, ground - _BANTER_HEIGHT
    if TINY:
        page.box(0, ground - 10, style.width, 10, None)
    line, number = Line(style, page.group, left, y, _BANTER_COLUMNS), ticks_ms() // 64
    while True:
        number += 1
        lines = translate("drama.banter").split(b"\t")
        words = lines[number % len(lines)]
        line.set(b" " * ((_BANTER_COLUMNS - len(words)) // 2) + words, GOOD)
        yield


def _draw_night(page: Page, ground: int, saucer_lands: bool) -> None:
    console, style = page.console, page.style
    page.group.append(page.make_skyline(ground, 0 if TINY else 2 * style.ship.width + 6))
    logo, scale = sprites.load(picture("logo")), 1 if TINY else 2
    if TINY:
        logo.sprite(page.group, 8, 0)
    else:
        sprites.load(picture("sky")).sprite(page.group, _MOON_X, _MOON_Y)
        for across, down, size in _STARS:
            page.box(style.width * across // 100, ground * down // 100, size, size, PLAIN)
        logo.sprite(page.group, (style.width - logo.width) // 2 - (0 if SMALL else 6), _LOGO_Y)
    rest_y = ground - scale * style.ship.height - (10 if TINY else -1)
    ship = Group(scale=scale, x=style.width - scale * style.ship.width - 6, y=rest_y)
    style.ship.sprite(ship)
    page.group.append(ship)
    if saucer_lands:
        ship.y = -scale * style.ship.height
        console.idle_animation = _land(ship, rest_y)


def _land(ship: Group, rest_y: int) -> Iterator[None]:
    drop = rest_y - ship.y
    for left in range(_LANDING_FRAMES, -1, -1):
        ship.y = rest_y - drop * left * left // _LANDING_FRAMES**2
        yield
