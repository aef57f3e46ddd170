"""What is on the display. A change of page redraws only what either page covers."""

from __future__ import annotations

from displayio import Group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from displayio import TileGrid


class Canvas:
    def __init__(self, display: BusDisplay) -> None:
        self._display = display
        self.start_full_screen()
        self._is_covered = False

    def start_full_screen(self) -> Group:
        """For a page that covers the screen, which is quicker to draw in one sweep."""
        self.skyline: TileGrid | None = None
        self._is_covered = True
        self._root, self.page = Group(), Group()
        self._root.append(self.page)
        self._display.root_group = self._root
        return self.page

    def wipe(self) -> None:
        if self._is_covered:
            self.start_full_screen()
            self._is_covered = False
            self._display.refresh()
        elif len(self.page):
            self._erase(self.page)
            self.page = Group()
            self._root.append(self.page)

    def set_skyline(self, skyline: TileGrid | None) -> None:
        """Most menus stand on the same skyline, which stays from one to the next."""
        if self.skyline is not None:
            self._erase(self.skyline)
        if skyline is not None:
            self._root.append(skyline)
        self.skyline = skyline

    def _erase(self, layer: Group | TileGrid) -> None:
        """Hidden, its parts are rubbed out one by one. Removed, all between them would be too."""
        layer.hidden = True
        self._display.refresh()
        self._root.remove(layer)
