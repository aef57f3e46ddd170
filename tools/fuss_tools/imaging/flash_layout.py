"""Making sure where a build of CircuitPython keeps `nvm` and its drive."""

import re
from collections.abc import Mapping

from fuss_tools.errors import FussError
from fuss_tools.flashing.circuitpython import version_in
from fuss_tools.hardware.microcontrollers import FLASH_START, Microcontroller
from fuss_tools.hardware.products import PRODUCTS, Product

# The Pico SDK's "binary info" for a block device: type 7, the tag "CP", a pointer to its name,
# its start, its least size, and no further records.
_DRIVE_RECORD = re.compile(rb"\x07\x00CP...\x10(....)....\0\0\0\0", re.DOTALL)
_RELEASES_LOOKED_UP = ("9.2.", "10.2.")
_INSTEAD = "`fuss flash` can install the game, since it leaves the layout to the device"


def known_chip(product: Product) -> Microcontroller:
    if product.chip is None:
        raise FussError(
            f"the flash layout of {product.board_id} is not known, only that of "
            f"{', '.join(PRODUCTS)}. {_INSTEAD}"
        )
    return product.chip


def check_layout(pages: Mapping[int, bytes], product: Product, origin: str) -> None:
    """A build says where its drive starts, and `nvm` is the sector before that."""
    program = b"".join(page for _, page in sorted(pages.items()))
    starts = {int.from_bytes(start, "little") for start in _DRIVE_RECORD.findall(program)}
    version = version_in(program.decode("latin-1")) or ""
    if max(pages) >= FLASH_START + product.nvm.start:
        raise FussError(
            f"{origin} reaches past the first {product.firmware_kb} KB of the flash, where "
            f"{product.board_id} keeps its scores and its drive. Give CircuitPython alone"
        )
    if unexpected := starts - {product.drive.start}:
        raise FussError(
            f"{origin} has a flash layout that is not known: its drive starts at "
            f"{min(unexpected) >> 10} KB, not {product.drive.start >> 10} KB. {_INSTEAD}"
        )
    if not starts and not version.startswith(_RELEASES_LOOKED_UP):
        raise FussError(
            f"{origin} has a flash layout that is not known: it does not say where its drive "
            f"starts. {_INSTEAD}"
        )
