"""The firmware's hardware/panel.py, with one device's row of panels.toml."""

from fuss_tools.build.modules import own_modules
from fuss_tools.devices import Device

PANEL_MODULE = "fuss_firmware/hardware/panel.py"


def panel_module(device: Device) -> str:
    row = device.panel
    values = row.start, row.switches, row.defaults | row.busdisplay
    return f"{own_modules(device.screen)[PANEL_MODULE]}ROW = {values!r}\n"
