"""A device in a few lines."""

from fuss_tools.devices.device import BUTTON_NAMES, Device
from fuss_tools.devices.wired_parts import described_parts
from fuss_tools.errors import counted
from fuss_tools.hardware.products import find_product


def describe(device: Device) -> str:
    screen, parts = device.screen, described_parts(device)
    panel = "built in"
    if device.panel_pins:
        panel = f"{device.panel.name.upper()} on {'I2C' if device.is_on_i2c else 'SPI'}"
    buttons = [name for name in BUTTON_NAMES if name in device.buttons.values()]
    rows = {
        "board id": f"\n{'':11}".join(map(_with_chip, device.board_ids)),
        "screen": f"{screen.width}x{screen.height} {'mono' if screen.mono else 'colour'}, {panel}",
        "buttons": ", ".join(buttons + ["a knob"] * bool(parts.knob)),
        "lights": _lights(device),
        "sound": "a speaker" if parts.speaker else "none",
    }
    lines = (f"  {label:<9}{text}" for label, text in rows.items())
    return "\n".join([f"{device.name}: {device.title}", *lines])


def _with_chip(board_id: str) -> str:
    chip = find_product(board_id).chip
    return f"{board_id} ({chip.name})" if chip else board_id


def _lights(device: Device) -> str:
    parts = described_parts(device)
    if parts.strip:
        return f"{counted(parts.strip.count, 'NeoPixel')} on {device.values['NEOPIXEL']}"
    own = counted(len(parts.plain_leds), "plain LED") if parts.plain_leds else "none"
    own = "one RGB LED" if parts.rgb_led else own
    used = set(map(device.product.place, device.pins))
    free = [pin for pin in device.product.spare_pins if device.product.place(pin) not in used]
    return f"{own}; NeoPixels can go on {free[0]}" if free else own
