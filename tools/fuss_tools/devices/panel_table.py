"""The firmware's panels.toml."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import fuss_firmware
from fuss_tools.files.reading import read_toml
from fuss_tools.hardware.panels import find_controller
from fuss_tools.hardware.panels.controller import WAIT_FOLLOWS, Controller

DEFAULT_PANEL = "st7789"  # all that the keys ST7789_PINS and ST7789_PANEL can describe


@dataclass(frozen=True)
class PanelRow:
    name: str
    found_in: str
    module: dict[str, Any]
    start: bytes
    switches: dict[str, tuple[bytes, ...]]
    defaults: dict[str, Any]
    busdisplay: dict[str, Any]

    @property
    def controller(self) -> type[Controller]:
        return find_controller(self.name)


@cache
def panel_rows() -> dict[str, PanelRow]:
    path = Path(fuss_firmware.__file__).with_name("panels.toml")
    return {
        name: PanelRow(
            name,
            row["found_in"],
            row["module"],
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
