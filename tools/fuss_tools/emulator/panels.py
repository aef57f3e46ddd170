"""Display controllers as they appear on the SPI wire: commands and data in, pixels out."""

from PIL import Image

_SIDE = 320


def rgb565_image(size: tuple[int, int], pixels: bytes) -> Image.Image:
    """Pixels as a colour display takes them: 16 bits each, the high byte first."""
    swapped = bytearray(len(pixels))
    swapped[0::2], swapped[1::2] = pixels[1::2], pixels[0::2]
    return Image.frombytes("RGB", size, bytes(swapped), "raw", "BGR;16")


class St7789:
    """Orientation and inversion commands are ignored, so the picture is the controller's RAM."""

    def __init__(self) -> None:
        self._ram = bytearray(2 * _SIDE * _SIDE)
        self.pixels_written = 0
        self._command = 0
        self._arguments = bytearray()
        self._columns = self._rows = (0, _SIDE - 1)
        self._x = self._y = 0

    def receive(self, byte: int, is_data: bool) -> bool:
        """Take one byte, and tell whether it changed a pixel."""
        if not is_data:
            self._command = byte
            self._arguments.clear()
            self._x, self._y = self._columns[0], self._rows[0]
            return False
        self._arguments.append(byte)
        if self._command == 0x2C and len(self._arguments) == 2:
            return self._write_pixel()
        if self._command in (0x2A, 0x2B) and len(self._arguments) == 4:
            span = int.from_bytes(self._arguments[:2]), int.from_bytes(self._arguments[2:])
            if self._command == 0x2A:
                self._columns = span
            else:
                self._rows = span
        return False

    def _write_pixel(self) -> bool:
        self.pixels_written += 1
        at = 2 * (self._y * _SIDE + self._x)
        changed = self._ram[at : at + 2] != self._arguments
        self._ram[at : at + 2] = self._arguments
        self._arguments.clear()
        self._x += 1
        if self._x > self._columns[1]:
            self._x, self._y = self._columns[0], self._y + 1
        return changed

    def image(self) -> Image.Image:
        return rgb565_image((_SIDE, _SIDE), bytes(self._ram))


class Sh1106:
    _TAKES_ARGUMENT = (0xD5, 0xA8, 0xD3, 0xAD, 0xDA, 0x81, 0xD9, 0xDB)

    def __init__(self) -> None:
        self._pages = [bytearray(256) for _ in range(8)]
        self.pixels_written = 0
        self._page = self._x = 0
        self._argument_due = False

    def receive(self, byte: int, is_data: bool) -> bool:
        """Take one byte, and tell whether it changed a pixel."""
        if is_data:
            self.pixels_written += 8
            page, x = self._pages[self._page], self._x
            changed, page[x], self._x = page[x] != byte, byte, x + 1
            return changed
        if self._argument_due or byte in self._TAKES_ARGUMENT:
            self._argument_due = not self._argument_due
        elif byte < 0x10:
            self._x = self._x & 0xF0 | byte
        elif byte < 0x20:
            self._x = self._x & 0x0F | (byte & 0x0F) << 4
        elif 0xB0 <= byte < 0xB8:
            self._page = byte & 7
        return False

    def image(self) -> Image.Image:
        visible = range(2, 130)
        pixels = bytes(
            255 * (self._pages[y // 8][x] >> y % 8 & 1) for y in range(64) for x in visible
        )
        return Image.frombytes("L", (128, 64), pixels).convert("RGB")
