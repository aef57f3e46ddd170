"""What a device file says."""

from dataclasses import dataclass, field
from typing import Any

from fuss_firmware import buttons
from fuss_tools.hardware.products import Product, find_product

BUTTON_NAMES = buttons.NAMES


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    mono: bool  # black and white

    @property
    def small(self) -> bool:
        """Whether it gets the small font and the small pieces, as every mono screen does."""
        return self.mono


@dataclass(frozen=True)
class Device:
    name: str
    source: str = field(repr=False)
    values: dict[str, Any] = field(compare=False, repr=False)
    is_shipped: bool = field(default=False, compare=False)

    @property
    def board_id(self) -> str:
        return str(self.values["BOARD_ID"])

    @property
    def product(self) -> Product:
        return find_product(self.board_id)

    @property
    def title(self) -> str:
        return str(self.values.get("TITLE", self.name))

    @property
    def bootloader(self) -> str:
        """How a person gets the RPI-RP2 drive to appear."""
        return str(self.values.get("BOOTLOADER", "Hold BOOTSEL while you plug the device in."))

    @property
    def screen(self) -> Screen:
        width, height = self.values["SCREEN"]
        return Screen(width, height, self.values.get("MONO", False))

    @property
    def buttons(self) -> dict[str, str]:
        """The button on each pin."""
        return dict(self.values["BUTTONS"])

    @property
    def pins(self) -> list[str]:
        """Every pin name that the file uses."""
        values = self.values
        singles = [
            values[key] for key in ("NEOPIXEL", "SPEAKER", "SPEAKER_ENABLE") if key in values
        ]
        groups = [*values.get("ENCODER", ()), *values.get("RGB_LED", ())]
        return [*self.buttons, *values.get("ST7789_PINS", {}).values(), *singles, *groups]
