"""Sino Wealth's SH1106, a mono OLED controller. A byte is a column of eight pixels in a page."""

from PIL import Image

from fuss_tools.hardware.panels.controller import Controller, Scan

_TAKES_ARGUMENT = (0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)


class Sh1106(Controller):
    MEMORY = (132, 64)
    MONO = True
    ARGUMENTS_ARE_DATA = False

    def reset(self) -> None:
        self.scan = Scan()
        self._page = self._column = 0
        self._showing = self._argument_due = False

    @property
    def is_on(self) -> bool:
        """Even at the least contrast, it glows."""
        return self._showing

    def command(self, byte: int) -> None:
        odd = bool(byte & 1)
        if self._argument_due or byte in _TAKES_ARGUMENT:
            self._argument_due = not self._argument_due
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = self._column & 0x0F | (byte & 0x0F) << 4
        elif byte in (0xA0, 0xA1):
            self.scan.mirror_x = odd
        elif byte in (0xA6, 0xA7):
            self.scan.inverted = odd
        elif byte in (0xAE, 0xAF):
            self._showing = odd
        elif 0xB0 <= byte < 0xB8:
            self._page = byte & 7
        elif 0xC0 <= byte < 0xD0:
            self.scan.mirror_y = bool(byte & 8)

    def data(self, data: bytes) -> None:
        columns = Image.frombytes("1", (8, len(data)), data).transpose(Image.Transpose.ROTATE_90)
        self._paint(columns.convert("RGB"), self._column, 8 * self._page)
        self._column += len(data)
