"""Values in a device file that do not go together, or with the hardware that it names."""

from collections.abc import Iterator
from itertools import combinations

from fuss_tools.devices.assembly import described_parts, is_wired_like_pico_lcd_13, parts_of
from fuss_tools.devices.device import Device
from fuss_tools.errors import quoted
from fuss_tools.hardware import rp2040
from fuss_tools.hardware.parts import Panel, Parts
from fuss_tools.hardware.products import PICO_LCD_13_JOYSTICK

_USELESS_WITHOUT = {"ST7789_PANEL": "ST7789_PINS", "SPEAKER_ENABLE": "SPEAKER"}


def contradictions(device: Device) -> Iterator[str]:
    """What would give a traceback, or a screen that is dark or cut off."""
    values, parts = device.values, described_parts(device)
    yield from _own_panel(device, parts.panel) if parts.panel else _built_in_panel(device)
    yield from _pwm_clashes(device, parts)
    if parts.knob and not rp2040.can_read_encoder(*parts.knob):
        yield "ENCODER needs pins with consecutive GPIO numbers, not {} and {}".format(*parts.knob)
    key_leds = values.get("KEY_LEDS", {}).values()
    if key_leds and not parts.strip and (any(key_leds) or not parts.rgb_led):
        yield "KEY_LEDS needs NEOPIXEL, the pin of the LEDs under the keys"


def doubts(device: Device) -> Iterator[str]:
    """What lets the game run, but hardly as its owner meant."""
    values, claimed, real = device.values, described_parts(device), parts_of(device)
    panel = claimed.panel
    if panel and is_wired_like_pico_lcd_13(panel) and panel.glass.rotation == 90:
        downs = {device.product.place(p) for p, name in device.buttons.items() if name == "down"}
        if not any(PICO_LCD_13_JOYSTICK.get(pin) == "up" for pin in downs):
            yield (
                'these are the pins of the Waveshare Pico-LCD-1.3, where "rotation": 90 is upside '
                "down against the joystick; change it to 270 in ST7789_PANEL"
            )
    built_in = device.product.parts.panel
    if device.screen.mono and not panel and built_in and not built_in.glass.controller.MONO:
        yield f"MONO is True, but {device.board_id} has a colour screen"
    if claimed.strip and real.strip and claimed.strip.order != real.strip.order:
        yield f"LED_ORDER must be {quoted(real.strip.order)} for the LEDs of {device.board_id}"
    if (
        claimed.speaker
        and real.speaker
        and real.speaker.amplifier
        not in (
            None,
            claimed.speaker.amplifier,
        )
    ):
        yield f"the speaker of {device.board_id} is silent without its SPEAKER_ENABLE pin"
    if claimed.strip and "RGB_LED" in values:
        yield "RGB_LED is not used, because NEOPIXEL is given"
    for key, needed in _USELESS_WITHOUT.items():
        if values.get(key) and needed not in values:
            yield f"{key} does nothing without {needed}"


def _built_in_panel(device: Device) -> Iterator[str]:
    product, panel = device.product, device.product.parts.panel
    if panel:
        if device.values["SCREEN"] != panel.glass.size:
            mono = ", with MONO = True," if panel.glass.controller.MONO else ""
            yield f"SCREEN must be {panel.glass.size}{mono} for the display of {product.board_id}"
        for pin in device.pins:
            if product.place(pin) in panel.pins:
                yield f"pin {quoted(pin)} is already used, by the display of {product.board_id}"
    elif product.is_known:
        yield f"{product.board_id} has no display of its own, so ST7789_PINS must be given"


def _own_panel(device: Device, panel: Panel) -> Iterator[str]:
    names, clock = device.values["ST7789_PINS"], panel.sck
    if isinstance(clock, int):
        if clock not in rp2040.spi_clocks():
            choices = ", ".join(map(str, rp2040.spi_clocks()))
            yield f"ST7789_PINS: sck cannot be {quoted(names['sck'])}; SPI has it on GPIO {choices}"
        elif isinstance(panel.mosi, int) and panel.mosi not in rp2040.spi_outputs(clock):
            choices = ", ".join(map(str, rp2040.spi_outputs(clock)))
            yield (
                f"ST7789_PINS: mosi cannot be {quoted(names['mosi'])}; with sck on "
                f"{quoted(names['sck'])}, SPI has it on GPIO {choices}"
            )
    (columns, rows), (_, _, right, bottom) = panel.glass.controller.MEMORY, panel.glass.window
    if right > columns or bottom > rows:
        yield (
            f"SCREEN, with the colstart, rowstart and rotation in ST7789_PANEL, needs {right} "
            f"columns and {bottom} rows, but an ST7789 has {columns} and {rows}"
        )


def _pwm_clashes(device: Device, parts: Parts) -> Iterator[str]:
    """The speaker changes its frequency, so it needs both channels of its slice."""
    panel, values = parts.panel or device.product.parts.panel, device.values
    users = []
    if panel and panel.backlight is not None:
        users.append((f"the backlight on GPIO {panel.backlight}", panel.backlight))
    for name, pin in zip(values.get("RGB_LED", ()), parts.rgb_led, strict=False):
        users.append((f"RGB_LED {quoted(name)}", pin))
    for (first, one), (second, other) in combinations(users, 2):
        if one != other and rp2040.share_pwm_channel(one, other):
            yield f"{second} needs the same PWM channel as {first}; move one of them"
    for user, pin in users:
        if parts.speaker and rp2040.share_pwm_slice(parts.speaker.pin, pin):
            yield (
                f"SPEAKER {quoted(values['SPEAKER'])} needs a PWM slice to itself, but shares one "
                f"with {user}; move one of them"
            )
