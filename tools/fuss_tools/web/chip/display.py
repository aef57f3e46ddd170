"""`board.DISPLAY`."""

from __future__ import annotations

import uctypes

from fuss_tools.web.chip import shell
from fuss_tools.web.chip.painting import Painting
from fuss_tools.web.chip.reading import words_in
from fuss_tools.web.chip.scene import changes, flattened, overlap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_tools.web.chip.displayio import Group
    from fuss_tools.web.chip.scene import Placed


class Display:
    """A refresh is only noted, so that no time goes into a frame that nobody would see."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.rotation = width, height, 0
        self.root_group: Group | None = None
        self.auto_refresh = True
        self.brightness = 1.0
        self._painting = Painting(width, height)
        self._scene: list[Placed] = []
        self._is_stale = False
        self._shown_brightness = -1.0

    def refresh(self) -> bool:
        self._is_stale = True
        return True

    def catch_up(self) -> None:
        if self.brightness != self._shown_brightness:
            self._shown_brightness = self.brightness
            shell.set_backlight(self.brightness)
        if not (self._is_stale or self.auto_refresh):
            return
        scene = [] if self.root_group is None else flattened(self.root_group)
        for change in changes(self._scene, scene):
            if box := overlap(change, (0, 0, self.width, self.height)):
                self._painting.repaint(box, scene)
                shell.paint(uctypes.addressof(self._painting.pixels), *box)
        self._scene, self._is_stale = scene, False

    def describe(self) -> None:
        shell.describe(words_in(self._scene))
