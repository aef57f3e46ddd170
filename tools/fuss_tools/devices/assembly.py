"""The real thing that a device file is about.

What a maker has told us stands, whatever the file says. Only for the rest is the file believed.
"""

from dataclasses import replace

from fuss_tools.devices.device import Device
from fuss_tools.hardware import products
from fuss_tools.hardware.panels.glass import Glass
from fuss_tools.hardware.panels.st7789 import St7789
from fuss_tools.hardware.parts import Panel, Parts, Speaker, Strip

_PANEL_KEYS_ASSUME = products.ips_start(0xC0)  # docs/devices.md promises this much


class _AnyController(St7789):
    """Stands in for the display of a product that we do not know."""

    MEMORY = (320, 320)


def parts_of(device: Device) -> Parts:
    built_in, claimed = device.product.parts, described_parts(device)
    if device.is_shipped:
        added = products.ADDED_PARTS.get(device.name, Parts())
        known = {name: part for name, part in vars(added).items() if part}
        if known or built_in.panel:
            return replace(built_in, **known)
    strip, speaker, led, knob = claimed.strip, claimed.speaker, claimed.rgb_led, claimed.knob
    return Parts(
        _panel(device, claimed.panel),
        built_in.strip if strip and built_in.strip and strip.pin == built_in.strip.pin else strip,
        built_in.rgb_led if set(led) == set(built_in.rgb_led) else led,
        built_in.speaker
        if speaker and built_in.speaker and speaker.pin == built_in.speaker.pin
        else speaker,
        built_in.knob if set(knob) == set(built_in.knob) else knob,
    )


def described_parts(device: Device) -> Parts:
    """What the file claims, and the firmware will drive."""
    values, place = device.values, device.product.place
    panel = strip = speaker = None
    if pins := values.get("ST7789_PINS"):
        options = values.get("ST7789_PANEL", {})
        glass = Glass(St7789, values["SCREEN"], _PANEL_KEYS_ASSUME, **options)
        panel = Panel(glass, **{role: place(name) for role, name in pins.items()})
    if pin := values.get("NEOPIXEL"):
        strip = Strip(place(pin), values["LED_COUNT"], values.get("LED_ORDER", "GRB"))
    if pin := values.get("SPEAKER"):
        amplifier = values.get("SPEAKER_ENABLE")
        speaker = Speaker(place(pin), place(amplifier) if amplifier else None)
    rgb_led = () if strip else tuple(map(place, values.get("RGB_LED", ())))
    return Parts(panel, strip, rgb_led, speaker, tuple(map(place, values.get("ENCODER", ()))))


def is_wired_like_pico_lcd_13(panel: Panel) -> bool:
    """Waveshare's panels of other sizes use the same pins."""
    return (panel.bus, panel.glass.size) == (
        products.PICO_LCD_13.bus,
        products.PICO_LCD_13.glass.size,
    )


def _panel(device: Device, claimed: Panel | None) -> Panel:
    built_in = device.product.parts.panel
    if built_in and (claimed is None or claimed.bus == built_in.bus):
        return built_in
    if claimed is None:
        glass = Glass(_AnyController, device.values["SCREEN"], products.ips_start(0))
        return Panel(glass, "LCD clock", "LCD data", "LCD D/C", "LCD select", None, "LCD light")
    buttons = {device.product.place(pin): name for pin, name in device.buttons.items()}
    if is_wired_like_pico_lcd_13(claimed) and all(
        buttons.get(pin) == name for pin, name in products.PICO_LCD_13_JOYSTICK.items()
    ):
        return replace(claimed, glass=products.PICO_LCD_13.glass)
    return claimed
