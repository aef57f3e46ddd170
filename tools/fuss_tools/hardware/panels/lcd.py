"""The colour LCD controllers, which share the commands of MIPI's Display Command Set."""

from PIL import Image

from fuss_tools.hardware.panels.controller import Controller, Scan

_SWRESET, _SLPIN, _SLPOUT, _INVOFF, _INVON = 0x01, 0x10, 0x11, 0x20, 0x21
_DISPOFF, _DISPON, _CASET, _RASET, _RAMWR = 0x28, 0x29, 0x2A, 0x2B, 0x2C
_MADCTL, _COLMOD = 0x36, 0x3A
_MY, _MX, _MV, _BGR = 0x80, 0x40, 0x20, 0x08
_SIXTEEN_BITS = 5


def rgb565_image(size: tuple[int, int], pixels: bytes | bytearray) -> Image.Image:
    """Pixels of 16 bits each, the high byte first."""
    swapped = bytearray(len(pixels))
    swapped[0::2], swapped[1::2] = pixels[1::2], pixels[0::2]
    return Image.frombytes("RGB", size, bytes(swapped), "raw", "BGR;16")


def lcd_start(madctl: int, inverted: bool = False) -> bytes:
    """A maker's start-up sequence, without voltages and waits: 16 bits, awake and on."""
    inversion = _INVON if inverted else _INVOFF
    return bytes([_MADCTL, 1, madctl, _COLMOD, 1, 0x05, inversion, 0, _SLPOUT, 0, _DISPON, 0])


class Lcd(Controller):
    """By itself, it stands in for a built-in controller that has no model of its own."""

    MEMORY = (320, 320)

    def reset(self) -> None:
        self.scan, self._pixel_bytes = Scan(), 3
        self._command, self._received = 0, bytearray()
        self.command(_SWRESET)

    @property
    def is_on(self) -> bool:
        return self._awake and self._showing

    def command(self, byte: int) -> None:
        self._store_pixels()
        self._command, self._received = byte, bytearray()
        if byte == _SWRESET:  # which leaves MADCTL and COLMOD as they are
            self._awake = self._showing = self.scan.inverted = False
            self._spans = {_CASET: range(self.MEMORY[0]), _RASET: range(self.MEMORY[1])}
        elif byte in (_SLPIN, _SLPOUT):
            self._awake = byte == _SLPOUT
        elif byte in (_DISPOFF, _DISPON):
            self._showing = byte == _DISPON
        elif byte in (_INVOFF, _INVON):
            self.scan.inverted = byte == _INVON

    def data(self, data: bytes) -> None:
        self._received += data
        command, received = self._command, self._received
        if command == _RAMWR:
            if len(received) >= self._window_bytes():
                self._store_pixels()
                received.clear()
        elif command in self._spans and len(received) >= 4:
            self._spans[command] = range(
                int.from_bytes(received[:2]), int.from_bytes(received[2:4]) + 1
            )
        elif command == _MADCTL and received:
            swap, across, down, blue = (bool(received[0] & bit) for bit in (_MV, _MX, _MY, _BGR))
            self.scan = Scan(swap, across, down, self.scan.inverted, blue)
        elif command == _COLMOD and received:
            self._pixel_bytes = 2 if received[0] & 7 == _SIXTEEN_BITS else 3

    def _window_bytes(self) -> int:
        return len(self._spans[_CASET]) * len(self._spans[_RASET]) * self._pixel_bytes

    def _store_pixels(self) -> None:
        """The whole rows received so far."""
        if self._command == _RAMWR and (pixels := self._received[: self._window_bytes()]):
            columns = self._spans[_CASET]
            rows, spare = divmod(len(pixels), len(columns) * self._pixel_bytes)
            size, pixels = (len(columns), rows), pixels[: len(pixels) - spare]
            if self._pixel_bytes == 2:
                patch = rgb565_image(size, pixels)
            else:
                patch = Image.frombytes("RGB", size, bytes(pixels))
            self._paint(patch, columns.start, self._spans[_RASET].start)


class Ili9341(Lcd):
    """Ilitek's ILI9341.

    From Adafruit_CircuitPython_ILI9341, and TFT_eSPI's ILI9341_Init.h and ILI9341_Rotation.h.
    """

    MEMORY = (240, 320)
    USUAL_START = lcd_start(0x38)  # landscape


class St7735(Lcd):
    """Sitronix's ST7735R and ST7735S.

    From Adafruit_CircuitPython_ST7735R, TFT_eSPI's ST7735_Rotation.h and the Sprig's own firmware.
    """

    MEMORY = (132, 162)  # which leaves room for the offsets of the "green tab" modules
    USUAL_START = lcd_start(0xC8)


class St7789(Lcd):
    """Sitronix's ST7789.

    From Adafruit_CircuitPython_ST7789, and TFT_eSPI's ST7789_Defines.h and ST7789_Rotation.h.
    """

    MEMORY = (240, 320)
    USUAL_START = lcd_start(0xC0, inverted=True)
    UNSELECTED_NEEDS_HIGH_CLOCK = True  # TFT_eSPI drives it in SPI mode 3 for such modules
