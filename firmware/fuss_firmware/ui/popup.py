"""A framed overlay. Only what it covers is redrawn when it closes."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.built import SMALL
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.style import DIM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console

_FRAME: Final = 1 if SMALL else 2
_MARGIN: Final = 4 if SMALL else 8


class Panel(Area):
    def __init__(self, console: Console, parent: Group, rows: int, columns: int) -> None:
        style = console.style
        super().__init__(console, Group(), (style.height - rows * style.pitch) // 2, rows, columns)
        self._parent = parent
        x, y = self.left - _MARGIN, self.top - _MARGIN
        width, height = columns * style.cell + 2 * _MARGIN, rows * style.pitch + 2 * _MARGIN
        self.box(x, y, width, height, None)
        self.frame(x, y, width, height, DIM, _FRAME)
        parent.append(self.group)

    def close(self) -> None:
        self._parent.remove(self.group)
