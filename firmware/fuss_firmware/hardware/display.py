"""The device's own display, or the panel that the device file wires up."""

from __future__ import annotations

import board

from fuss_firmware.hardware import pin, wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


def open_display() -> BusDisplay:
    names = wiring("PANEL_PINS") or wiring("ST7789_PINS")
    if names is None:
        built_in: BusDisplay = getattr(board, "DISPLAY")  # noqa: B009 - not every board has one
        built_in.auto_refresh = False
        return built_in
    from fuss_firmware.hardware.panel import open_panel

    try:
        return open_panel(wiring, pin, False)
    except (OSError, RuntimeError) as error:
        if "scl" in names:
            from fuss_firmware.hardware.missing_panel import report

            report(error)
        raise


def set_backlight(display: BusDisplay, on: bool) -> None:
    try:
        display.brightness = int(on)
    except RuntimeError:
        pass  # it has no pin, and is always on
