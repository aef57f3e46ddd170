"""Choosing an estate of the tour."""

from __future__ import annotations

from fuss_firmware.assets import estates, sprites
from fuss_firmware.assets.formats import UNWON
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, TOUCH, glyphs, picture
from fuss_firmware.buttons import DOWN, FORM_BUTTONS, UP, A, B, step_of
from fuss_firmware.game.saved import is_finished
from fuss_firmware.runtime.routes import TOUR, go
from fuss_firmware.saves.progress import estate_best, estate_bests
from fuss_firmware.ui import preview, tour_grid
from fuss_firmware.ui.line import icons, player_icon
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.save_warnings import detour_for_waiting_game
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

if TOUCH:
    from fuss_firmware.touch import grids
    from fuss_firmware.touch.targets import PICK


def show(console: Console, number: int = 0, was_won: bool = False) -> Route:
    """It opens on the estate with this id, on the one after it, or on the first that is not won."""
    if is_finished(console.store.contents):
        return go("ending", TOUR)
    ids, earned = list(estates.listing()[0]), tour_grid.tour_medals(console.store.contents)
    place = earned.index(UNWON) if UNWON in earned else 0
    if number in ids:
        place = min(ids.index(number) + was_won, len(ids) - 1)
    chosen = _choose(console, ids, earned, place)
    if chosen is None:
        return go("title")
    return detour_for_waiting_game(console, TOUR) or go("setup", *chosen.id)


def _choose(
    console: Console, ids: list[int], earned: list[int], place: int
) -> estates.Estate | None:
    hints = [translate("hint.pick"), translate("hint.ok"), translate("hint.back")]
    page = Page(console, b"" if TINY else translate("title.tour"), hints, skyline=False)
    page.top = 0 if TINY else page.top - 2
    name, top = page.line(0, 0), page.top + page.row_height + (3 if TINY else 0 if SMALL else 4)
    picture_of = preview.Preview(page, top)
    if not TINY:
        grid = tour_grid.draw_grid(page, top + preview.HEIGHT + (4 if SMALL else 10), earned)
        cursor = sprites.load(picture("pip_cursor")).sprite(page.group)
    if TOUCH:
        grids.draw_arrows(page)
    while True:
        if not TINY:
            row, column = divmod(place, tour_grid.COLUMNS)
            size = grid.tile_width
            x, y = grid.x + column * size + (size - 1) // 2, grid.y + row * size + (size - 1) // 2
            sprites.place(cursor, 0, x, y)
            console.refresh()  # the cursor moves at once, and the estate follows
        estate = estates.Estate(ids[place])
        players = b"".join(map(player_icon, range(estate.players)))
        title = b"%d. %s " % (place + 1, estate.name) + players
        name.set(b" " * ((page.columns - len(title)) // 2) + title, GOLD)
        picture_of.show(estate, _facts(console, estate))
        if TOUCH:
            grids.offer_estates(page, top, None if TINY else grid, len(ids), place)
        button = console.wait_for_press(FORM_BUTTONS)
        if TOUCH and button >= PICK:
            place = button - PICK
        if button in (A, B):
            return estate if button == A else None
        row_length = 10 if TINY else tour_grid.COLUMNS
        place = (place + step_of(button) * (row_length if button in (UP, DOWN) else 1)) % len(ids)


def _facts(console: Console, estate: estates.Estate) -> list[bytes]:
    score, took_tip = estate_best(estate_bests(console.store.contents), estate.id[-1])
    best, coming = preview.best_and_next(estate.medals, score, score)
    task = glyphs("⌂%d  ⧗%d") % (estate.houses, estate.house_rules.dawn)
    aliens = icons(estate.house_rules.active_aliens(2 + 2 * estate.players))
    return [task, aliens, best + b"?" if took_tip else best, coming]
