"""CircuitPython's one display and its one bus, which outlive a reload and keep their pins."""

from collections.abc import Callable
from typing import Any

from fuss_tools.hardware.parts import Panel, SpiWires
from fuss_tools.simulator.bus import SPI, DisplayBus, FourWire, PoweredPanel, Wires
from fuss_tools.simulator.display import Display
from fuss_tools.simulator.pins import Pin

_OLED = {
    "color_depth": 1,
    "grayscale": True,
    "pixels_in_byte_share_row": False,
    "SH1107_addressing": True,
    "data_as_commands": True,
    "brightness_command": 0x81,
}


class DisplaySlot:
    def __init__(self, panel: PoweredPanel, eager: bool) -> None:
        self._panel, self._eager = panel, eager
        self.display: Display | None = None
        self._bus: DisplayBus | None = None
        self._owns_wires = False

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
        """Wires that this run took are still its own to free."""
        for holder in self.holders():
            if self._owns_wires or not isinstance(holder, Wires):
                holder.deinit()
        self.display, self._bus, self._owns_wires = None, None, False

    def holders(self) -> list[Any]:
        """The peripherals that hold the display's pins."""
        backlight = self.display and self.display._backlight
        return [held for held in (self._bus, self._bus and self._bus._wires, backlight) if held]

    def end_run(self) -> None:
        self._owns_wires = self._bus is not None
        if self.display:
            self.display.auto_refresh = True
            self.display.root_group = None  # on the chip, the console

    def start_built_in(self, wiring: Panel, pins: dict[Any, Pin]) -> None:
        """As the product's own start-up code does, before boot.py."""
        assert isinstance(wiring.bus, SpiWires)
        glass, (sck, mosi, dc, cs) = wiring.glass, (pins[place] for place in wiring.bus)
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
            **(_OLED if glass.controller.MONO else {}),
        )
        self._owns_wires = True
