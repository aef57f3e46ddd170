"""What each product comes with, from CircuitPython 10.2.1's definition and its maker's code."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from fuss_tools.hardware.panels.glass import Glass
from fuss_tools.hardware.panels.sh1106 import Sh1106
from fuss_tools.hardware.panels.st7789 import St7789
from fuss_tools.hardware.parts import Panel, Parts, Speaker, Strip
from fuss_tools.hardware.rp2040 import PIN_COUNT, Place


@cache
def known_pins() -> dict[str, dict[str, int]]:
    """For each CircuitPython board id that we know, the GPIO number behind each pin name."""
    return tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Product:
    """Something that CircuitPython has a board id for. Its panel, if any, is `board.DISPLAY`."""

    board_id: str
    parts: Parts = field(default_factory=Parts)
    bootsel: int | None = None  # the pin of a button that is also BOOTSEL
    firmware_kb: int = 1020  # `nvm` follows, and then the drive
    has_radio: bool = False  # a CYW43439, which CircuitPython starts before anything else

    @property
    def is_known(self) -> bool:
        return self.board_id in _PRODUCTS

    @property
    def pins(self) -> dict[str, int]:
        return known_pins().get(self.board_id, {})

    def place(self, name: str) -> Place:
        numbered = re.fullmatch(r"GP([0-9]{1,2})", name)
        guess = int(numbered[1]) if numbered and int(numbered[1]) < PIN_COUNT else name
        return self.pins.get(name, guess)


def ips_start(madctl: int) -> bytes:
    """How its maker starts each of these ST7789 panels: 16 bits, inverted, awake and on."""
    return bytes([0x36, 1, madctl, 0x3A, 1, 0x05, 0x21, 0, 0x11, 0, 0x29, 0])


_MACROPAD_OLED = Glass(Sh1106, (128, 64), b"\xa1\0\xc8\0\xa6\0\xaf\0", colstart=2)
_PICOPAD_LCD = Glass(St7789, (320, 240), ips_start(0x60))
_PICOSYSTEM_LCD = Glass(St7789, (240, 240), ips_start(0x04))

_PRODUCTS = {
    product.board_id: product
    for product in (
        Product("raspberry_pi_pico"),
        Product("raspberry_pi_pico_w", firmware_kb=1536, has_radio=True),
        Product(
            "adafruit_macropad_rp2040",
            Parts(
                Panel(_MACROPAD_OLED, sck=26, mosi=27, dc=24, cs=22, reset=23),
                Strip(19, 12, "GRB"),
                speaker=Speaker(16, amplifier=14),
                knob=(18, 17),  # Adafruit's library reads 17 and 18, and negates the count
            ),
            bootsel=0,
        ),
        Product(
            "pajenicko_picopad",
            Parts(
                Panel(_PICOPAD_LCD, sck=18, mosi=19, dc=17, cs=21, reset=20, backlight=16),
                speaker=Speaker(15),
            ),
            firmware_kb=1536,
            has_radio=True,
        ),
        Product(
            "pimoroni_picosystem",
            Parts(
                Panel(_PICOSYSTEM_LCD, sck=6, mosi=7, dc=9, cs=5, reset=4, backlight=12),
                rgb_led=(14, 13, 15),
                speaker=Speaker(11),
            ),
            bootsel=17,
        ),
    )
}

# Waveshare's demo is upright with the joystick on the left.
PICO_LCD_13 = Panel(
    Glass(St7789, (240, 240), ips_start(0x70)), sck=10, mosi=11, dc=8, cs=9, reset=12, backlight=13
)
PICO_LCD_13_JOYSTICK: dict[Place, str] = {2: "up", 20: "right", 18: "down", 16: "left"}

# What docs/devices.md has people add to a product, for the devices that come with the game.
# The WS2812B takes green first.
ADDED_PARTS = {
    "pico-lcd13": Parts(PICO_LCD_13, Strip(22, 8, "GRB")),
    "picopad": Parts(strip=Strip(26, 8, "GRB")),
}


def find_product(board_id: str) -> Product:
    return _PRODUCTS.get(board_id) or Product(board_id)
