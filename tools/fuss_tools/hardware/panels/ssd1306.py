"""Solomon's SSD1306. It is dark without its charge pump, and can be written a window at a time.

From Adafruit_CircuitPython_DisplayIO_SSD1306, and the class `ssd1306` of luma.oled.
"""

from fuss_tools.hardware.panels.oled import Oled

_MODE, _COLUMNS, _PAGES, _PUMP = 0x20, 0x21, 0x22, 0x8D


class Ssd1306(Oled):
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
