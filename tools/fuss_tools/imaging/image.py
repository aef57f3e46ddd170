"""CircuitPython and the game's drive in one UF2 file, which leaves the save alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves import log, safety_copy
from fuss_tools.boards.added import AddedBoard
from fuss_tools.devices import Device
from fuss_tools.errors import FussError
from fuss_tools.flashing.installation import board_place
from fuss_tools.flashing.manifest import MANIFEST
from fuss_tools.flashing.uf2 import PAGE, check_uf2, pages_of, read_uf2, uf2_of
from fuss_tools.flashing.update import manifest_of
from fuss_tools.hardware.microcontrollers import FLASH_SECTOR, FLASH_START, MICROCONTROLLERS
from fuss_tools.hardware.products import Product
from fuss_tools.imaging import fat
from fuss_tools.imaging.flash_layout import check_layout, known_chip

# As on a drive that CircuitPython formats: they keep indexes and trash off it.
_KEEP_OFF = (".fseventsd/no_log", ".metadata_never_index", ".Trashes", ".Trash-1000")
_SPARE = 8192  # for boot_out.txt, and what a computer adds when it mounts the drive
_LOCATOR = b"The sealed copy's place."


def checked_program(uf2: bytes, product: Product, origin: str) -> dict[int, bytes]:
    """The pages of a CircuitPython that runs the game, with its drive where we expect it."""
    chip = known_chip(product)
    check_uf2(uf2, product.board_id, origin)
    pages = pages_of(uf2, (chip,))
    check_layout(pages, product, origin)
    return pages


def build_image(
    program: Mapping[int, bytes],
    device: Device,
    release: Mapping[str, bytes],
    boards: Sequence[AddedBoard] = (),
) -> bytes:
    files = {
        **release,
        **{board_place(board): board.source for board in boards},
        MANIFEST: manifest_of(device, release).encode(),
        **dict.fromkeys(_KEEP_OFF, b""),
    }
    pages = {**program, **_drive_pages(files, device.product.drive)}
    return uf2_of(_in_whole_sectors(pages), known_chip(device.product))


def _drive_pages(files: dict[str, bytes], place: range) -> dict[int, bytes]:
    """All but the sectors of the sealed copy, which after a power cut may be the only save.

    Its file comes first, so it lies at the same address in every image for a product. Those
    sectors are inside its margins, and whatever else they may hold has no seal.
    """
    located = (log.ERASED * safety_copy.MARGIN + _LOCATOR).ljust(safety_copy.FILE_SIZE, log.ERASED)
    others = {path: content for path, content in files.items() if path != COPY_FILE}
    image = fat.drive_image({COPY_FILE: located, **others}, len(place), _SPARE)
    copy = image.index(_LOCATOR)
    spared = {copy // FLASH_SECTOR, (copy + log.SIZE - 1) // FLASH_SECTOR}
    return {
        FLASH_START + place.start + at: image[at : at + PAGE]
        for at in range(0, len(image), PAGE)
        if at // FLASH_SECTOR not in spared
    }


def _in_whole_sectors(pages: dict[int, bytes]) -> dict[int, bytes]:
    """Erratum RP2040-E14: the boot ROM erases once for each 16 blocks, whatever their addresses."""
    sectors = {address - address % FLASH_SECTOR for address in pages}
    return {
        address: pages.get(address, log.ERASED * PAGE)
        for sector in sectors
        for address in range(sector, sector + FLASH_SECTOR, PAGE)
    }


def is_image(path: Path) -> bool:
    """Our drive follows a gap. A copy of a device's whole flash has none, and holds a save."""
    try:
        pages = pages_of(read_uf2(path), MICROCONTROLLERS)
    except FussError:
        return False
    return any(
        page[fat.MAKER_FIELD] == fat.MAKER and address - PAGE not in pages
        for address, page in pages.items()
    )
