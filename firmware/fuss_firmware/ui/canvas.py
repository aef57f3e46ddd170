"""What is on the display. A change of page redraws only what either page covers."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.assets import sprites
from fuss_firmware.built import picture, tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from busdisplay import BusDisplay
    from displayio import TileGrid

_BLOCKS: Final = tile("skyline.awake") - tile("skyline.asleep")


class Canvas:
    def __init__(self, display: BusDisplay) -> None:
        self._display = display
        self.start_afresh()
        self._is_covered = False

    def start_afresh(self) -> Group:
        """For a page that covers the screen, which is quicker to draw in one sweep."""
        self._skyline: TileGrid | None = None
        self._is_covered = True
        self._root, self.page = Group(), Group()
        self._root.append(self.page)
        self._display.root_group = self._root
        return self.page

    def wipe(self) -> None:
        if self._is_covered:
            self.start_afresh()
            self._is_covered = False
            self._display.refresh()
        elif len(self.page):
            self._erase(self.page)
            self.page = Group()
            self._root.append(self.page)

    def keep_skyline(self, bottom: int | None) -> None:
        """Most menus stand on the same skyline, which stays from one to the next."""
        if bottom is None and self._skyline is not None:
            self._erase(self._skyline)
            self._skyline = None
        elif bottom is not None and self._skyline is None:
            self._skyline = self.skyline(self._root, bottom)

    def skyline(self, group: Group, bottom: int, clearing: int = 0) -> TileGrid:
        """With a `clearing` of about so many pixels at its right end."""
        blocks = sprites.load(picture("skyline"))
        count = -((clearing - self._display.width) // blocks.width)
        row = blocks.sprite(group, 0, bottom - blocks.height, count)
        for column in range(count):
            row[column] = tile("skyline.asleep") + (column * 3 + column // 4) % _BLOCKS
        return row

    def _erase(self, layer: Group | TileGrid) -> None:
        """Hidden, its parts are rubbed out one by one. Removed, all between them would be too."""
        layer.hidden = True
        self._display.refresh()
        self._root.remove(layer)
