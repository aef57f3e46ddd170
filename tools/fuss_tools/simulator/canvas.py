"""Has Blinka work out the pixels of a group, upright and in 16-bit colour."""

from collections.abc import Callable
from typing import Any

from PIL import Image

from fuss_tools.simulator import blinka

_COLUMNS, _PIXELS = 0x2A, 0x2C

# Called with a changed rectangle, as an image of two bytes a pixel, and its left and top.
Painter = Callable[[Image.Image, int, int], None]


class _Bus(blinka.fourwire.FourWire):  # type: ignore[misc]
    def __init__(self, paint: Painter) -> None:
        self._paint = paint
        self._command = 0
        self._columns = self._rows = range(0)

    def _free(self) -> bool:
        return True

    _begin_transaction = _end_transaction = _free

    def _send(self, is_data: int, _chip_select: int, data: bytes) -> None:
        if not is_data:
            self._command = data[0]
        elif self._command == _PIXELS:
            patch = Image.frombytes("LA", (len(self._columns), len(self._rows)), data)
            self._paint(patch, self._columns.start, self._rows.start)
        else:
            span = range(int.from_bytes(data[:2]), int.from_bytes(data[2:]) + 1)
            if self._command == _COLUMNS:
                self._columns = span
            else:
                self._rows = span


class Canvas:
    def __init__(self, width: int, height: int, paint: Painter) -> None:
        blinka.displayio.displays.clear()  # Blinka allows one, and each simulator has its own
        self._display = blinka.busdisplay.BusDisplay(
            _Bus(paint), b"", width=width, height=height, auto_refresh=False
        )

    @property
    def group(self) -> Any:
        return self._display.root_group

    @group.setter
    def group(self, group: Any) -> None:
        self._display.root_group = group

    def paint_changes(self) -> None:
        if self._display._core.full_refresh and self.group is not None:
            # Otherwise Blinka, unlike the chip, draws every layer again at the next refresh.
            self.group._get_refresh_areas([])
        self._display.refresh()
