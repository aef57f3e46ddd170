"""`busdisplay.BusDisplay`: it sends a panel the bytes that the chip would."""

import struct
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PIL import Image

from fuss_tools.hardware.panels.controller import commands_in
from fuss_tools.hardware.panels.lcd import rgb565_image
from fuss_tools.hardware.parts import Panel, SpiWires
from fuss_tools.simulator.arguments import as_int
from fuss_tools.simulator.bus import SPI, Bus, DisplayBus, FourWire, PoweredPanel
from fuss_tools.simulator.displayio import Bitmap, TileGrid
from fuss_tools.simulator.displayio.bitmap import overlap
from fuss_tools.simulator.displayio.core import DisplayCore
from fuss_tools.simulator.pins import HIGH, DigitalInOut, Pin, PWMOut, require_free

_WRITE_RAM = 0x2C
_LUMA = (19 / 255, 182 / 255, 54 / 255, 0)  # CircuitPython's weights, in which red counts little
_PAGE = 8  # rows of an OLED that share a byte
_OLED_OPTIONS = {
    "color_depth": 1,
    "grayscale": True,
    "pixels_in_byte_share_row": False,
    "SH1107_addressing": True,
    "data_as_commands": True,
    "brightness_command": 0x81,
}

_RAW_MODES = {1: "P;1", 2: "P;2", 4: "P;4", 8: "P"}

Area = tuple[int, int, int, int]


class Display(DisplayCore):
    """If `eager`, every refresh is sent at once, and not only when someone looks at the screen."""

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
        if as_int(rotation) % 90:
            raise ValueError("Display rotation must be in 90 degree increments")
        in_pages = color_depth == 1 and grayscale and not pixels_in_byte_share_row
        if not (in_pages or (color_depth == 16 and not SH1107_addressing)):
            raise NotImplementedError("the simulator sends 16-bit colour, or one bit in pages")
        super().__init__(as_int(width), as_int(height))
        self.bus, self.auto_refresh = display_bus, auto_refresh
        self.pixels_sent = 0
        self._eager = eager
        self._rotation = rotation % 360
        self._start = as_int(colstart), as_int(rowstart)
        self._data_as_commands, self._brightness_command = data_as_commands, brightness_command
        self._window_commands = set_column_command, set_row_command
        self._bounds_format = ">BB" if single_byte_bounds else ">HH"
        self._page_by_page = SH1107_addressing
        panel_size = (height, width) if rotation % 180 else (width, height)
        self._mono_frame = Image.new("1", panel_size) if in_pages else None
        for command, arguments in commands_in(init_sequence):
            self._send(command, arguments)
        self._backlight = backlight_pin and _open_backlight(backlight_pin, backlight_pwm_frequency)
        self._brightness: float = 0
        if backlight_pin or brightness_command is not None:
            self.brightness = brightness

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

    def refresh(self) -> bool:
        super().refresh()
        if self._eager:
            self.catch_up()
        return True

    def _draw(self, areas: list[Area], grids: list[TileGrid]) -> None:
        for area in areas:
            self._send_patch(render(area, grids), area[0], area[1])

    def _send_patch(self, patch: Image.Image, x: int, y: int) -> None:
        self.pixels_sent += patch.width * patch.height
        height, width = self.height, self.width
        for _ in range(self._rotation // 90):  # a quarter turn clockwise
            x, y, width, height = height - y - patch.height, x, height, width
            patch = patch.transpose(Image.Transpose.ROTATE_270)
        if self._mono_frame:
            self._send_pages(self._mono_frame, patch, x, y)
        else:
            left, top = x + self._start[0], y + self._start[1]
            self._send_window(range(left, left + patch.width), range(top, top + patch.height))
            self._send(_WRITE_RAM, patch.tobytes())

    def _send_window(self, *spans: range) -> None:
        for command, span in zip(self._window_commands, spans, strict=True):
            self._send(command, struct.pack(self._bounds_format, span[0], span[-1]))

    def _send_pages(self, frame: Image.Image, patch: Image.Image, x: int, y: int) -> None:
        grey = rgb565_image(patch.size, patch.tobytes()).convert("L", _LUMA)
        frame.paste(grey.convert("1", dither=Image.Dither.NONE), (x, y))
        column, tops = x + self._start[0], range(y - y % _PAGE, y + patch.height, _PAGE)
        first = (tops[0] + self._start[1]) // _PAGE
        if not self._page_by_page:
            self._send_window(range(column, column + patch.width), range(first, first + len(tops)))
        for page, top in enumerate(tops, first):
            if self._page_by_page:
                self.bus._send_commands(0x10 | column >> 4, column & 0x0F, 0xB0 | page)
            band = frame.crop((x, top, x + patch.width, top + _PAGE))
            self.bus._send_data(band.transpose(Image.Transpose.ROTATE_270).tobytes())

    def _send(self, command: int, data: bytes) -> None:
        if self._data_as_commands:
            self.bus._send_commands(command, *data)
        else:
            self.bus.send(command, data)


def _open_backlight(pin: Pin, frequency: int) -> PWMOut | DigitalInOut:
    """A backlight whose PWM is taken can still be switched."""
    require_free(pin)
    try:
        return PWMOut(pin, frequency=frequency)
    except (ValueError, RuntimeError):
        return DigitalInOut(pin)


class DisplaySlot:
    """CircuitPython's one display and display bus, which outlive a reload and keep their pins."""

    def __init__(self, panel: PoweredPanel, eager: bool) -> None:
        self._panel, self._eager = panel, eager
        self.display: Display | None = None
        self._bus: DisplayBus | None = None
        self._owns_bus_pins = False

    def open_bus(
        self, kind: Callable[..., DisplayBus], /, *arguments: Any, **options: Any
    ) -> DisplayBus:
        if self._bus:
            raise RuntimeError("Too many display busses; forgot displayio.release_displays() ?")
        self._bus = kind(self._panel, *arguments, **options)
        return self._bus

    def bus_display(self, *arguments: Any, **options: Any) -> Display:
        if self.display:
            raise RuntimeError("Too many displays")
        self.display = Display(self._eager, *arguments, **options)
        return self.display

    def release(self) -> None:
        """An SPI or I2C bus that this run opened stays open."""
        if self.display:
            self.display.root_group = None
        for peripheral in self.peripherals():
            if self._owns_bus_pins or not isinstance(peripheral, Bus):
                peripheral.deinit()
        self.display = self._bus = None
        self._owns_bus_pins = False

    def peripherals(self) -> list[Any]:
        """Those that hold the display's pins."""
        backlight = self.display and self.display._backlight
        return [held for held in (self._bus, self._bus and self._bus._bus, backlight) if held]

    def end_run(self) -> None:
        self._owns_bus_pins = self._bus is not None
        if self.display:
            self.display.auto_refresh = True
            self.display.root_group = None  # the chip would show its console

    def start_built_in(self, wiring: Panel, pins: dict[Any, Pin]) -> None:
        """As the product's own start-up code does, before boot.py."""
        assert isinstance(wiring.bus, SpiWires)
        glass = wiring.glass
        sck, mosi, dc, cs = (pins[place] for place in wiring.bus)
        bus = self.open_bus(
            FourWire, SPI(sck, mosi), command=dc, chip_select=cs, reset=pins.get(wiring.reset)
        )
        self.bus_display(
            bus,
            glass.start,
            width=glass.size[0],
            height=glass.size[1],
            colstart=glass.colstart,
            rowstart=glass.rowstart,
            rotation=glass.rotation,
            backlight_pin=pins.get(wiring.backlight),
            **(_OLED_OPTIONS if glass.controller.MONO else {}),
        )
        self._owns_bus_pins = True


def render(area: Area, grids: list[TileGrid]) -> Image.Image:
    """An area of the screen. The image's two bands are the high and low bytes of RGB565."""
    left, top, right, bottom = area
    canvas = Image.new("RGBA", (right - left, bottom - top))
    for grid in grids:
        if part := overlap(area, grid.area):
            own = grid.from_screen(part)
            x1, y1, x2, y2 = grid.to_screen(own)
            picture = _grid_picture(grid, own).resize((x2 - x1, y2 - y1), Image.Resampling.NEAREST)
            colours, key = grid.pixel_shader.as_rgb565()
            picture.putpalette(_palette(colours.tobytes(), key), "RGBA")
            picture = picture.convert("RGBA")
            canvas.paste(picture, (x1 - left, y1 - top), picture)
    return Image.merge("LA", canvas.split()[:2])


def _grid_picture(grid: TileGrid, own: Area) -> Image.Image:
    """An area of the grid's own pixels."""
    sheet = _bitmap_image(grid.bitmap)
    picture = Image.new("P", (own[2] - own[0], own[3] - own[1]))
    for x, y, left, top, width, height in grid.tiles_in(own):
        picture.paste(sheet.crop((left, top, left + width, top + height)), (x, y))
    return picture


def _bitmap_image(bitmap: Bitmap) -> Image.Image:
    size, raw_mode = (bitmap.width, bitmap.height), _RAW_MODES[bitmap.bits_per_value]
    return Image.frombytes("P", size, bytes(bitmap), "raw", raw_mode, bitmap.row_size)


@lru_cache
def _palette(colours: bytes, key: int) -> bytes:
    """The high byte travels as red, and the low byte as green."""
    return b"".join(
        bytes((colour >> 8, colour & 0xFF, 0, 0 if colour == key else 0xFF))
        for colour in array("H", colours)
    )
