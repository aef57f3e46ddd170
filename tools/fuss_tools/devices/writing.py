"""A new device file, with comments that say how to go on."""

from dataclasses import dataclass

from fuss_tools.devices.panel_table import panel_rows

# Pins that suit every kind of Pico, and do not clash.
_SPI = {"sck": "GP18", "mosi": "GP19", "dc": "GP16", "cs": "GP17", "reset": "GP20"}
_BACKLIGHT = {"backlight": "GP21"}
_I2C = {"sda": "GP4", "scl": "GP5"}
_BUTTONS = {"up": 10, "left": 11, "down": 12, "right": 13, "b": 14, "a": 15, "x": 8, "y": 9}

_OPTION_NOTES = {
    "rotation": "0, 90, 180 or 270",
    "colstart": "where the glass begins in the controller's memory",
    "invert": "change it if the picture is a negative",
    "bgr": "change it if red and blue are swapped",
    "speed": "in Hz; lower it if the picture is garbled",
    "address": "some modules have 0x3D",
}


@dataclass(frozen=True)
class Answers:
    panel: str
    on_i2c: bool
    buttons: int
    leds: int


def device_file(title: str, answers: Answers) -> str:
    lines = [
        "# A FUSS device file: NAME = value lines, which docs/devices.md explains.",
        "# The pins are suggestions. Change them to suit your wiring, and run `fuss device check`.",
        "",
        f"TITLE = {_literal(title)}",
        'BOARD_ID = "raspberry_pi_pico"  # suits the Pico W, Pico 2 and Pico 2 W too',
        "",
        *_panel_lines(answers),
        "",
        "# Each button joins its pin to ground. Six are enough; x, y and info are shortcuts.",
        "BUTTONS = {",
        *(f'    "GP{pin}": "{name}",' for name, pin in list(_BUTTONS.items())[: answers.buttons]),
        "}",
        "",
        "# A stick of NeoPixels, and a piezo speaker. Either can be left out.",
        *(
            line if answers.leds else f"# {line}"
            for line in (
                'NEOPIXEL = "GP22"',
                f"LED_COUNT = {answers.leds or 8}",
                'LED_ORDER = "GRB"',
            )
        ),
        '# SPEAKER = "GP2"',
    ]
    return "\n".join(lines) + "\n"


def _panel_lines(answers: Answers) -> list[str]:
    row = panel_rows()[answers.panel]
    module = dict(row.module)
    size = tuple(module.pop("size"))
    pins = _I2C if answers.on_i2c else _SPI | ({} if row.controller.MONO else _BACKLIGHT)
    options = {"rotation": 0, "colstart": 0, "rowstart": 0} | row.defaults | module
    shown = {
        name: f"{value:_}" if name == "speed" else str(value) for name, value in options.items()
    }
    if answers.on_i2c:
        shown |= {"speed": "400_000", "address": "0x3C"}
    absent = (
        'add "reset" if it has that pin'
        if answers.on_i2c
        else "cs, reset and backlight are optional"
    )
    return [
        f"SCREEN = {size}  # width and height, as you hold it",
        f'PANEL = "{row.name}"',
        f"PANEL_PINS = {{  # {absent}",
        *(f'    "{role}": "{pin}",' for role, pin in pins.items()),
        "}",
        "PANEL_OPTIONS = {  # hold a button at power-on, and the self-test shows which to change",
        *(
            f'    "{name}": {value},'
            + (f"  # {_OPTION_NOTES[name]}" if name in _OPTION_NOTES else "")
            for name, value in shown.items()
        ),
        "}",
    ]


def _literal(text: str) -> str:
    return f'"{text}"' if text.isprintable() and not {'"', "\\"} & set(text) else ascii(text)
