"""The mono OLED controllers. A byte is a column of eight pixels in a page."""

from typing import ClassVar

from PIL import Image

from fuss_tools.hardware.panels.controller import Controller, Scan

PAGE = 8
_MODE, _COLUMNS, _PAGES, _PUMP, _CONVERTER = 0x20, 0x21, 0x22, 0x8D, 0xAD


class Oled(Controller):
    MONO = True
    ARGUMENTS_ARE_DATA = False
    I2C_ADDRESSES = (0x3C, 0x3D)
    ARGUMENT_COUNTS: ClassVar[dict[int, int]] = dict.fromkeys(b"\x81\xa8\xd3\xd5\xd9\xda\xdb", 1)

    def reset(self) -> None:
        self.scan = Scan()
        self._page = self._column = 0
        self._showing = False
        self._received = bytearray()
        self._settings: dict[int, bytes] = {}  # the last arguments of each command

    @property
    def is_on(self) -> bool:
        """Even at the least contrast, it glows."""
        return self._showing

    def command(self, byte: int) -> None:
        self._received.append(byte)
        command, arguments = self._received[0], bytes(self._received[1:])
        if len(arguments) == self.ARGUMENT_COUNTS.get(command, 0):
            self._received.clear()
            self._settings[command] = arguments
            self._execute(command, arguments)

    def _execute(self, command: int, arguments: bytes) -> None:
        odd = bool(command & 1)
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif command in (0xA0, 0xA1):
            self.scan.mirror_x = odd
        elif command in (0xA6, 0xA7):
            self.scan.inverted = odd
        elif command in (0xAE, 0xAF):
            self._showing = odd
        elif 0xB0 <= command < 0xB8:
            self._page = command & 7
        elif 0xC0 <= command < 0xD0:
            self.scan.mirror_y = bool(command & 8)

    def data(self, data: bytes) -> None:
        columns = Image.frombytes("1", (PAGE, len(data)), data).transpose(Image.Transpose.ROTATE_90)
        self._paint(columns.convert("RGB"), self._column, PAGE * self._page)
        self._column += len(data)


class Sh1106(Oled):
    """Sino Wealth's SH1106. It is written a page at a time, and is wider than its glass.

    From Adafruit_CircuitPython_DisplayIO_SH1106, and the class `sh1106` of luma.oled.
    """

    MEMORY = (132, 64)
    USUAL_START = b"\xa1\0\xc8\0\xa6\0\xaf\0"
    USUAL_COLSTART = 2
    ARGUMENT_COUNTS = Oled.ARGUMENT_COUNTS | {_CONVERTER: 1}


class Ssd1306(Oled):
    """Solomon's SSD1306. It needs its charge pump, and can be written a window at a time.

    From Adafruit_CircuitPython_DisplayIO_SSD1306, and the class `ssd1306` of luma.oled.
    """

    MEMORY = (128, 64)
    USUAL_START = b"\x20\1\0\xa1\0\xc8\0\xa6\0\x8d\1\x14\xaf\0"
    ARGUMENT_COUNTS = Oled.ARGUMENT_COUNTS | {_MODE: 1, _COLUMNS: 2, _PAGES: 2, _PUMP: 1}

    @property
    def is_on(self) -> bool:
        return self._showing and self._settings.get(_PUMP) == b"\x14"

    @property
    def _fills_windows(self) -> bool:
        return self._settings.get(_MODE) == b"\0"

    def _execute(self, command: int, arguments: bytes) -> None:
        super()._execute(command, arguments)
        if self._fills_windows and command == _COLUMNS:
            self._column = arguments[0]
        elif self._fills_windows and command == _PAGES:
            self._page = arguments[0]

    def data(self, data: bytes) -> None:
        if not self._fills_windows:
            super().data(data)
            return
        left, right = self._settings.get(_COLUMNS, b"\0\x7f")
        top, bottom = self._settings.get(_PAGES, b"\0\7")
        while data:
            room = max(1, right + 1 - self._column)
            super().data(data[:room])
            data = data[room:]
            if self._column > right:
                self._column = left
                self._page = self._page + 1 if self._page < bottom else top
