"""A display whose bus ends in a picture."""

from typing import Any

from PIL import Image

from fuss_tools.devices import Screen
from fuss_tools.emulator.panels import rgb565_image
from fuss_tools.simulator import blinka

_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C


class _Bus(blinka.fourwire.FourWire):  # type: ignore[misc]
    """Takes the place of the SPI wires, and paints what Blinka sends down them."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        self.pixels_sent = 0
        self._command = 0
        self._spans = {_COLUMNS: (0, 0), _ROWS: (0, 0)}

    def _free(self) -> bool:
        return True

    _begin_transaction = _end_transaction = _free

    def _send(self, is_data: int, _chip_select: int, data: bytes) -> None:
        if not is_data:
            self._command = data[0]
        elif self._command == _PIXELS:
            (left, right), (top, bottom) = self._spans[_COLUMNS], self._spans[_ROWS]
            size = right - left + 1, bottom - top + 1
            self.picture.paste(rgb565_image(size, data), (left, top))
            self.pixels_sent += size[0] * size[1]
        else:
            self._spans[self._command] = int.from_bytes(data[:2]), int.from_bytes(data[2:])


class Display:
    """What the firmware gets as a `busdisplay.BusDisplay`.

    Unless `eager`, a refresh is only noted, and its pixels are worked out when someone looks.
    """

    def __init__(self, screen: Screen, eager: bool) -> None:
        self.width, self.height = screen.width, screen.height
        self.auto_refresh = True
        self.brightness: float = 1
        self.refreshes = 0
        self._mono, self._eager = screen.mono, eager
        self._bus = _Bus(Image.new("RGB", (self.width, self.height)))
        blinka.displayio.displays.clear()  # Blinka allows one, and each simulator has its own
        self._blinka = blinka.busdisplay.BusDisplay(
            self._bus, b"", width=self.width, height=self.height, auto_refresh=False
        )
        self._stale = False

    @property
    def root_group(self) -> Any:
        return self._blinka.root_group

    @root_group.setter
    def root_group(self, group: Any) -> None:
        self._blinka.root_group = group

    @property
    def pixels_sent(self) -> int:
        return int(self._bus.pixels_sent)

    def refresh(self) -> None:
        self.refreshes += 1
        self._stale = True
        if self._eager:
            self._draw()

    def _draw(self) -> None:
        if self._stale:
            self._stale = False
            if self._blinka._core.full_refresh and self.root_group is not None:
                # Otherwise Blinka, unlike the chip, draws every layer again at the next refresh.
                self.root_group._get_refresh_areas([])
            self._blinka.refresh()

    def image(self) -> Image.Image:
        self._draw()
        picture: Image.Image = self._bus.picture
        if self._mono:  # an OLED has no backlight to switch off
            return picture.convert("L").point(lambda grey: 255 * (grey > 127)).convert("RGB")
        return picture.copy() if self.brightness else Image.new("RGB", picture.size)
