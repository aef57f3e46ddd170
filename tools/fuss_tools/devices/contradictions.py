"""Values in a device file that do not go together, or with the hardware that it names."""

from collections.abc import Iterator
from itertools import combinations

from fuss_tools.devices.device import Device
from fuss_tools.devices.panel_table import DEFAULT_PANEL, panel_rows
from fuss_tools.devices.wired_parts import described_parts, is_wired_like_pico_lcd_13, parts_of
from fuss_tools.errors import quoted
from fuss_tools.hardware import rp2040
from fuss_tools.hardware.parts import I2cWires, Panel, Parts, SpiWires
from fuss_tools.hardware.products import PICO_LCD_13_JOYSTICK

_PINS_FOR = {"ST7789_PANEL": "ST7789_PINS", "PANEL_OPTIONS": "PANEL_PINS"}
_PANEL_KEYS = {"PANEL", "PANEL_PINS", "ST7789_PINS"}
_PICTURE_KEYS = _PANEL_KEYS | {"SCREEN", "MONO", "PANEL_OPTIONS", "ST7789_PANEL"}


def contradictions(device: Device, spoiled: set[str]) -> Iterator[str]:
    """What would give a traceback, or a screen that is dark or cut off.

    The `spoiled` keys have been left out, so nothing is concluded from their absence.
    """
    values, parts = device.values, described_parts(device)
    for new, old in (("PANEL_PINS", "ST7789_PINS"), ("PANEL_OPTIONS", "ST7789_PANEL")):
        if new in values and old in values:
            yield f"{old} is another name for {new}; give only one of them"
    if parts.panel:
        yield from _bus(device, parts.panel)
        if not spoiled & _PANEL_KEYS:
            yield from _controller(device, parts.panel)
        if not spoiled & _PICTURE_KEYS and ("PANEL" in values or "ST7789_PINS" in values):
            yield from _picture(device, parts.panel)
    elif not spoiled & _PANEL_KEYS:
        yield from _built_in_panel(device, knows_size="SCREEN" not in spoiled)
    yield from _pwm_clashes(device, parts)
    if parts.knob and not rp2040.can_read_encoder(*parts.knob):
        yield "ENCODER needs pins with consecutive GPIO numbers, not {} and {}".format(*parts.knob)
    key_leds, has_strip = values.get("KEY_LEDS", {}).values(), parts.strip or "NEOPIXEL" in spoiled
    if key_leds and not has_strip and (any(key_leds) or not parts.rgb_led):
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
                f"down against the joystick; change it to 270 in {device.options_key}"
            )
    if panel and isinstance(panel.bus, SpiWires) and panel.bus.cs is None and panel.reset is None:
        yield "with neither cs nor reset, nothing can put the panel back in step with the clock"
    if device.panel_options and not panel:
        yield f"{device.options_key} does nothing without {_PINS_FOR[device.options_key]}"
    if claimed.rgb_led and claimed.leds_inverted != real.leds_inverted:
        yield f"LEDS_INVERTED must be {real.leds_inverted} for the LED of {device.board_id}"
    if "PLAIN_LEDS" in values and (claimed.strip or claimed.rgb_led):
        yield "PLAIN_LEDS is not used, because NEOPIXEL or RGB_LED is given"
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
    if "SPEAKER_ENABLE" in values and not claimed.speaker:
        yield "SPEAKER_ENABLE does nothing without SPEAKER"


def _built_in_panel(device: Device, knows_size: bool) -> Iterator[str]:
    product, panel = device.product, device.product.parts.panel
    if "PANEL" in device.values:
        yield "PANEL needs PANEL_PINS; for a built-in display, give neither"
    elif panel:
        if knows_size and device.values["SCREEN"] != panel.glass.size:
            mono = ", with MONO = True," if panel.glass.controller.MONO else ""
            yield f"SCREEN must be {panel.glass.size}{mono} for the display of {product.board_id}"
        for pin in device.pins:
            if product.place(pin) in panel.pins:
                yield f"pin {quoted(pin)} is already used, by the display of {product.board_id}"
    elif product.is_known:
        yield f"{product.board_id} has no display of its own, so PANEL and PANEL_PINS must be given"


def _bus(device: Device, panel: Panel) -> Iterator[str]:
    (clock, data, *_), (clock_role, data_role, *_) = panel.bus, panel.bus._fields
    if not isinstance(clock, int):
        return
    if isinstance(panel.bus, I2cWires):
        kind, clocks, outputs = "I2C", range(1, rp2040.PIN_COUNT, 2), rp2040.i2c_data(clock)
    else:
        kind, clocks, outputs = "SPI", rp2040.spi_clocks(), rp2040.spi_outputs(clock)
    key, names = device.pins_key, {role: quoted(name) for role, name in device.panel_pins.items()}
    if clock not in clocks:
        choices = ", ".join(map(str, clocks))
        yield f"{key}: {clock_role} cannot be {names[clock_role]}; {kind} has it on GPIO {choices}"
    elif isinstance(data, int) and data not in outputs:
        yield (
            f"{key}: {data_role} cannot be {names[data_role]}; with {clock_role} on "
            f"{names[clock_role]}, {kind} has it on GPIO {', '.join(map(str, outputs))}"
        )


def _controller(device: Device, panel: Panel) -> Iterator[str]:
    values, name, model = device.values, device.panel.name, panel.glass.controller
    if "PANEL" not in values and "ST7789_PINS" not in values:
        yield f"PANEL_PINS needs PANEL, one of {', '.join(panel_rows())}"
    elif "ST7789_PINS" in values and name != DEFAULT_PANEL:
        yield f"PANEL is {quoted(name)}, so its pins belong in PANEL_PINS, not in ST7789_PINS"
    elif device.is_on_i2c and not model.I2C_ADDRESSES:
        yield f"an {name.upper()} has no I2C; pins marked SCL and SDA on it are its sck and mosi"
    if model.MONO and values.get("MONO") is False:
        yield f"MONO cannot be False for an {name.upper()}"
    if model.MONO and panel.backlight is not None:
        yield f"{device.pins_key}: an {name.upper()} has no backlight"


def _picture(device: Device, panel: Panel) -> Iterator[str]:
    glass, key, name = panel.glass, device.options_key, device.panel.name.upper()
    (columns, rows), (_, _, right, bottom) = glass.addresses, glass.window
    if right > columns or bottom > rows:
        yield (
            f"SCREEN, with the colstart, rowstart and rotation in {key}, needs {right} "
            f"columns and {bottom} rows, but an {name} has {columns} and {rows}"
        )


def _pwm_clashes(device: Device, parts: Parts) -> Iterator[str]:
    """The speaker changes its frequency, so it needs both channels of its slice."""
    panel, values = parts.panel or device.product.parts.panel, device.values
    users = []
    if panel and panel.backlight is not None:
        users.append((f"the backlight on GPIO {panel.backlight}", panel.backlight))
    for name, pin in zip(values.get("RGB_LED", ()), parts.rgb_led, strict=False):
        users.append((f"RGB_LED {quoted(name)}", pin))
    for name, pin in zip(values.get("PLAIN_LEDS", ()), parts.plain_leds, strict=False):
        users.append((f"PLAIN_LEDS {quoted(name)}", pin))
    for (first, one), (second, other) in combinations(users, 2):
        if one != other and rp2040.share_pwm_channel(one, other):
            yield f"{second} needs the same PWM channel as {first}; move one of them"
    for user, pin in users:
        if parts.speaker and rp2040.share_pwm_slice(parts.speaker.pin, pin):
            yield (
                f"SPEAKER {quoted(values['SPEAKER'])} needs a PWM slice to itself, but shares one "
                f"with {user}; move one of them"
            )
