"""Turns the device file's values into a display, buttons, lights and sound, once at start-up."""

from __future__ import annotations

import json

import board
import keypad

from fuss_firmware import drive
from fuss_firmware.buttons import NAMES
from fuss_firmware.hardware import pin, wiring
from fuss_firmware.hardware.keys import Buttons
from fuss_firmware.hardware.lights import Lights
from fuss_firmware.hardware.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


def open_display() -> BusDisplay:
    """The board's own, or the panel that the device file wires up."""
    names = wiring("PANEL_PINS") or wiring("ST7789_PINS")
    if names is None:
        built_in: BusDisplay = getattr(board, "DISPLAY")  # noqa: B009 - not every board has one
        built_in.auto_refresh = False
        return built_in
    from fuss_firmware.hardware.panel import open_panel

    with open(drive.PANEL_FILE, "rb") as file:
        row = json.loads(file.read())
    try:
        return open_panel(row, wiring, pin, lit=False)
    except (OSError, RuntimeError) as error:
        if "scl" in names:
            from fuss_firmware.hardware.missing_panel import report

            report(error, open_lights())
        raise


def open_buttons() -> Buttons:
    wired = list(wiring("BUTTONS").items())
    keys = keypad.Keys(
        [pin(name) for name, _ in wired],
        value_when_pressed=False,
        pull=True,
        interval=0.003,
        debounce_threshold=2,
    )
    keys.reset()  # or a key that is down already would go unreported
    encoder = None
    if wiring("ENCODER"):
        from rotaryio import IncrementalEncoder

        first, second = wiring("ENCODER")
        encoder = IncrementalEncoder(pin(first), pin(second))
    return Buttons(keys, [NAMES.index(button) for _, button in wired], encoder)


def open_lights() -> Lights:
    key_leds = {NAMES.index(name): led for name, led in wiring("KEY_LEDS", {}).items()}
    if wiring("NEOPIXEL"):
        from neopixel import NeoPixel

        count, order = wiring("LED_COUNT"), wiring("LED_ORDER", "GRB")
        data = pin(wiring("NEOPIXEL"))
        strip = NeoPixel(data, count, bpp=len(order), pixel_order=order, auto_write=False)
        return Lights(strip, count, key_leds)
    if names := wiring("RGB_LED") or wiring("PLAIN_LEDS"):
        from fuss_firmware.hardware.pwm_leds import PwmLeds

        return Lights(PwmLeds(names), 1 if wiring("RGB_LED") else len(names), key_leds)
    return Lights(None, 0, key_leds)


def open_sound() -> Sound:
    speaker = amplifier = None
    if wiring("SPEAKER"):
        from pwmio import PWMOut

        speaker = PWMOut(pin(wiring("SPEAKER")), variable_frequency=True)
    if wiring("SPEAKER_ENABLE"):
        from digitalio import DigitalInOut

        amplifier = DigitalInOut(pin(wiring("SPEAKER_ENABLE")))
        amplifier.switch_to_output()
    return Sound(speaker, amplifier)
