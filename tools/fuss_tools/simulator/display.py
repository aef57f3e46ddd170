"""`busdisplay.BusDisplay`: it sends a panel the bytes that the chip would."""

import struct
from typing import Any

from PIL import Image

from fuss_tools.hardware.panels.controller import commands_in
from fuss_tools.hardware.panels.lcd import rgb565_image
from fuss_tools.simulator.arguments import whole
from fuss_tools.simulator.bus import DisplayBus
from fuss_tools.simulator.canvas import Canvas
from fuss_tools.simulator.layers import Group
from fuss_tools.simulator.pins import HIGH, DigitalInOut, Pin, free_pin
from fuss_tools.simulator.pwm import PWMOut

_PIXELS = 0x2C
_LUMA = (19 / 255, 182 / 255, 54 / 255, 0)  # CircuitPython's weights, in which red counts little
_PAGE = 8


class Display:
    """Unless `eager`, a refresh is only noted, and its pixels are sent when someone looks."""

    def __init__(
        self,
        eager: bool,
        /,
        display_bus: DisplayBus,
        init_sequence: bytes,
        *,
        width: int,
        height: int,
        colstart: int = 0,
        rowstart: int = 0,
        rotation: int = 0,
        color_depth: int = 16,
        grayscale: bool = False,
        pixels_in_byte_share_row: bool = True,
        set_column_command: int = 0x2A,
        set_row_command: int = 0x2B,
        single_byte_bounds: bool = False,
        SH1107_addressing: bool = False,
        data_as_commands: bool = False,
        backlight_pin: Pin | None = None,
        backlight_pwm_frequency: int = 50_000,
        brightness_command: int | None = None,
        brightness: float = 1,
        auto_refresh: bool = True,
    ) -> None:
        if whole(rotation) % 90:
            raise ValueError("Display rotation must be in 90 degree increments")
        in_pages = color_depth == 1 and grayscale and not pixels_in_byte_share_row
        if not (in_pages or (color_depth == 16 and not SH1107_addressing)):
            raise NotImplementedError("the simulator sends 16-bit colour, or one bit in pages")
        self.bus, self.auto_refresh = display_bus, auto_refresh
        self.refreshes = self.pixels_sent = 0
        self._size, self._rotation = (whole(width), whole(height)), rotation % 360
        self._start = whole(colstart), whole(rowstart)
        self._eager, self._stale = eager, False
        self._data_as_commands, self._brightness_command = data_as_commands, brightness_command
        self._canvas = Canvas(width, height, self._paint)
        self._dots = Image.new("1", self._turned_size) if in_pages else None
        self._window_commands = set_column_command, set_row_command
        self._bounds, self._page_by_page = ">BB" if single_byte_bounds else ">HH", SH1107_addressing
        for command, arguments in commands_in(init_sequence):
            self._send(command, arguments)
        self._backlight = backlight_pin and _dimmer(backlight_pin, backlight_pwm_frequency)
        self._brightness: float = 0
        if backlight_pin or brightness_command is not None:
            self.brightness = brightness

    @property
    def width(self) -> int:
        return self._size[0]

    @property
    def height(self) -> int:
        return self._size[1]

    @property
    def rotation(self) -> int:
        return self._rotation

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, brightness: float) -> None:
        if not 0 <= brightness <= 1:
            raise ValueError("brightness must be 0-1")
        if isinstance(self._backlight, PWMOut):
            self._backlight.duty_cycle = int(HIGH * brightness)
        elif self._backlight:
            self._backlight.switch_to_output(brightness > 0.99)
        elif self._brightness_command is not None:
            self._send(self._brightness_command, bytes([int(0xFF * brightness)]))
        else:
            raise RuntimeError("Brightness not adjustable")
        self._brightness = float(brightness)

    @property
    def root_group(self) -> Any:
        return self._canvas.group

    @root_group.setter
    def root_group(self, group: Group | None) -> None:
        if group is not None and not isinstance(group, Group):
            raise ValueError("Must be a Group subclass.")
        self._canvas.group = group

    def refresh(self) -> bool:
        self.refreshes += 1
        self._stale = True
        if self._eager:
            self.catch_up()
        return True

    def catch_up(self) -> None:
        if self._stale or self.auto_refresh:
            self._stale = False
            self._canvas.paint_changes()

    @property
    def _turned_size(self) -> tuple[int, int]:
        return self._size[::-1] if self._rotation % 180 else self._size

    def _paint(self, patch: Image.Image, x: int, y: int) -> None:
        self.pixels_sent += patch.width * patch.height
        height, width = self.height, self.width
        for _ in range(self._rotation // 90):  # a quarter turn clockwise
            x, y, width, height = height - y - patch.height, x, height, width
            patch = patch.transpose(Image.Transpose.ROTATE_270)
        if self._dots:
            self._send_pages(self._dots, patch, x, y)
        else:
            left, top = x + self._start[0], y + self._start[1]
            self._send_window(range(left, left + patch.width), range(top, top + patch.height))
            self._send(_PIXELS, patch.tobytes())

    def _send_window(self, *spans: range) -> None:
        for command, span in zip(self._window_commands, spans, strict=True):
            self._send(command, struct.pack(self._bounds, span[0], span[-1]))

    def _send_pages(self, dots: Image.Image, patch: Image.Image, x: int, y: int) -> None:
        grey = rgb565_image(patch.size, patch.tobytes()).convert("L", _LUMA)
        dots.paste(grey.convert("1", dither=Image.Dither.NONE), (x, y))
        column, tops = x + self._start[0], range(y - y % _PAGE, y + patch.height, _PAGE)
        first = (tops[0] + self._start[1]) // _PAGE
        if not self._page_by_page:
            self._send_window(range(column, column + patch.width), range(first, first + len(tops)))
        for page, top in enumerate(tops, first):
            if self._page_by_page:
                self.bus._send_commands(0x10 | column >> 4, column & 0x0F, 0xB0 | page)
            band = dots.crop((x, top, x + patch.width, top + _PAGE))
            self.bus._send_data(band.transpose(Image.Transpose.ROTATE_270).tobytes())

    def _send(self, command: int, data: bytes) -> None:
        if self._data_as_commands:
            self.bus._send_commands(command, *data)
        else:
            self.bus.send(command, data)


def _dimmer(pin: Pin, frequency: int) -> PWMOut | DigitalInOut:
    """A backlight whose PWM is taken can still be switched."""
    free_pin(pin)
    try:
        return PWMOut(pin, frequency=frequency)
    except (ValueError, RuntimeError):
        return DigitalInOut(pin)
