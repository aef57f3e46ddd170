"""What the mono OLED controllers share. A byte is a column of eight pixels in a page."""

from typing import ClassVar

from PIL import Image

from fuss_tools.hardware.panels.controller import Controller, Scan

PAGE = 8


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
