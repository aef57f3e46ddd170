"""What a device file says, and the row of the firmware's panels.toml that it names."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

import fuss_firmware
from fuss_firmware import buttons
from fuss_tools.files.reading import read_toml
from fuss_tools.hardware.panels import CONTROLLERS
from fuss_tools.hardware.panels.controller import WAIT_FOLLOWS, Controller
from fuss_tools.hardware.products import PICOS, Product, find_product

DEFAULT_PANEL = "st7789"  # all that the keys ST7789_PINS and ST7789_PANEL can describe

BUTTON_NAMES = buttons.NAMES

_ROOM_FOR_LARGE = 240


@dataclass(frozen=True)
class PanelRow:
    name: str
    found_in: str
    module: dict[str, Any]
    memory: list[int]
    start: bytes
    switches: dict[str, tuple[bytes, ...]]
    defaults: dict[str, Any]
    busdisplay: dict[str, Any]

    @property
    def controller(self) -> type[Controller]:
        return CONTROLLERS[self.name]


@cache
def panel_rows() -> dict[str, PanelRow]:
    path = Path(fuss_firmware.__file__).with_name("panels.toml")
    return {
        name: PanelRow(
            name,
            row["found_in"],
            row["module"],
            row["memory"],
            b"".join(map(_command, row["start"])),
            {key: tuple(map(_command, pair)) for key, pair in row["switches"].items()},
            row["options"],
            row.get("busdisplay", {}),
        )
        for name, row in read_toml(path).items()
    }


def _command(line: str) -> bytes:
    """In the form that `busdisplay` takes. Without a wait of 0, that would wait for 10 ms."""
    digits, _, wait = line.partition("/")
    command, *arguments = bytes.fromhex(digits)
    return bytes([command, WAIT_FOLLOWS | len(arguments), *arguments, int(wait or 0)])


class Host(Enum):
    """Where the firmware runs."""

    HANDHELD = "handheld"  # or a simulated one with nothing but its buttons
    WINDOW = "window"
    PAGE = "page"


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    mono: bool  # black and white
    host: Host = Host.HANDHELD

    @property
    def touch(self) -> bool:
        return self.host is not Host.HANDHELD

    @property
    def web(self) -> bool:
        return self.host is Host.PAGE

    @property
    def small(self) -> bool:
        """Whether it gets the small font and the small pieces, as every mono screen does."""
        return self.mono or min(self.width, self.height) < _ROOM_FOR_LARGE

    @property
    def tiny(self) -> bool:
        """Whether it gets the layout for 64 rows of pixels, with one line beside the map."""
        return self.mono

    @property
    def compact(self) -> bool:
        return self.small and not self.tiny


@dataclass(frozen=True)
class Device:
    name: str
    source: str = field(repr=False)
    values: dict[str, Any] = field(compare=False, repr=False)
    is_shipped: bool = field(default=False, compare=False)
    host: Host = Host.HANDHELD

    def with_host(self, host: Host) -> "Device":
        return replace(self, host=host)

    @property
    def board_id(self) -> str:
        return str(self.values["BOARD_ID"])

    @property
    def board_ids(self) -> list[str]:
        """A file for the Pico suits each kind of Pico, or look-alike, that has its pins."""
        if self.board_id != PICOS["pico"].board_id:
            return [self.board_id]
        return [pico.board_id for pico in PICOS.values() if set(self.pins) <= set(pico.pins)]

    def built_on(self, board_id: str) -> "Device":
        """For one of `board_ids`."""
        return replace(self, values=self.values | {"BOARD_ID": board_id})

    @property
    def product(self) -> Product:
        return find_product(self.board_id)

    @property
    def title(self) -> str:
        return str(self.values.get("TITLE", self.name))

    @property
    def bootloader(self) -> str:
        """How a person gets the bootloader's drive to appear."""
        return str(self.values.get("BOOTLOADER", "Hold BOOTSEL while you plug the device in."))

    @property
    def screen(self) -> Screen:
        width, height = self.values["SCREEN"]
        return Screen(width, height, self.is_mono, self.host)

    @property
    def is_mono(self) -> bool:
        return bool(self.values.get("MONO") or (self.panel_pins and self.panel.controller.MONO))

    @property
    def panel(self) -> PanelRow:
        """It counts only with `panel_pins`."""
        return panel_rows().get(self.values.get("PANEL", "")) or panel_rows()[DEFAULT_PANEL]

    @property
    def pins_key(self) -> str:
        return "ST7789_PINS" if "ST7789_PINS" in self.values else "PANEL_PINS"

    @property
    def options_key(self) -> str:
        return "ST7789_PANEL" if "ST7789_PANEL" in self.values else "PANEL_OPTIONS"

    @property
    def panel_pins(self) -> dict[str, str]:
        """Empty for a display that is built in."""
        return dict(self.values.get(self.pins_key, {}))

    @property
    def panel_options(self) -> dict[str, Any]:
        return dict(self.values.get(self.options_key, {}))

    def option(self, name: str) -> Any:
        """As the firmware takes it: from the file, or else the panel's default."""
        return (self.panel.defaults | self.panel_options).get(name, 0)

    @property
    def is_on_i2c(self) -> bool:
        return "scl" in self.panel_pins or "sda" in self.panel_pins

    @property
    def buttons(self) -> dict[str, str]:
        """The button on each pin."""
        return dict(self.values["BUTTONS"])

    @property
    def buttons_inverted(self) -> bool:
        """Whether a pressed button takes its pin high."""
        return bool(self.values.get("BUTTONS_INVERTED"))

    @property
    def pins_by_key(self) -> dict[str, list[str]]:
        values = self.values
        singles = (key for key in ("NEOPIXEL", "SPEAKER", "SPEAKER_ENABLE") if key in values)
        groups = ("ENCODER", "RGB_LED", "PLAIN_LEDS")
        return {
            "BUTTONS": list(values.get("BUTTONS", ())),
            self.pins_key: list(self.panel_pins.values()),
            **{key: [values[key]] for key in singles},
            **{key: list(values.get(key, ())) for key in groups},
        }

    @property
    def pins(self) -> list[str]:
        """Every pin name that the file uses."""
        return [pin for pins in self.pins_by_key.values() for pin in pins]
