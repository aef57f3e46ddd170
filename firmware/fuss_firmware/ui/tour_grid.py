"""The whole tour at a glance: a pip for each estate, which shows its medal."""

from __future__ import annotations

from fuss_firmware.assets import estates, sprites
from fuss_firmware.built import picture
from fuss_firmware.game.medals import medal
from fuss_firmware.saves.progress import estate_best, estate_bests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from displayio import TileGrid

    from fuss_firmware.saves.contents import Contents
    from fuss_firmware.ui.page import Page

COLUMNS: Final = 20


def tour_medals(contents: Contents) -> list[int]:
    """In the tour's order."""
    (ids, medals), bests = estates.listing(), estate_bests(contents)
    return [
        medal(medals[3 * place : 3 * place + 3], estate_best(bests, number)[0])
        for place, number in enumerate(ids)
    ]


def draw_grid(page: Page, top: int, earned: list[int]) -> TileGrid:
    pips = sprites.load(picture("pips"))
    left, rows = (page.style.width - COLUMNS * pips.width) // 2, (len(earned) - 1) // COLUMNS + 1
    grid = pips.sprite(page.group, left, top, COLUMNS, rows)
    for at, look in enumerate(earned):
        grid[at] = look
    return grid
