"""UF2 files: writing one, and checking one before it is given to a bootloader."""

import re
import struct
from collections.abc import Mapping
from pathlib import Path

from fuss_tools.errors import FussError, errors_prefixed
from fuss_tools.files.reading import read_bytes
from fuss_tools.flashing.circuitpython import version_in, version_problem
from fuss_tools.hardware.products import (
    FLASH_START,
    MICROCONTROLLERS,
    Microcontroller,
    find_product,
    known_pins,
)

LARGEST_UF2 = 34_000_000  # for 16 MiB of flash
PAGE = 256  # what one block writes

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_NOT_FOR_FLASH = 0x0001
_HAS_FAMILY = 0x2000
_FLASH = range(FLASH_START, FLASH_START + (16 << 20), PAGE)


def read_uf2(path: Path) -> bytes:
    return read_bytes(path, LARGEST_UF2, "a UF2 file")


def board_ids_in(content: bytes) -> list[str]:
    """The known board ids that the file mentions; none if the file is damaged."""
    try:
        image = _flash_text(content, MICROCONTROLLERS)
    except FussError:
        return []
    return [board_id for board_id in known_pins() if _mentions(image, board_id)]


def check_uf2(
    content: bytes, board_id: str, origin: str, chip: Microcontroller | None = None
) -> None:
    """CircuitPython publishes no checksums, so the file's structure and strings are checked."""
    chip = chip or find_product(board_id).chip
    with errors_prefixed(origin):
        image = _flash_text(content, (chip,) if chip else MICROCONTROLLERS)
        if not _mentions(image, board_id):
            others = ", ".join(other for other in known_pins() if _mentions(image, other))
            hint = f"; it is for {others}" if others else ""
            raise FussError(f"this is not CircuitPython for {board_id}{hint}")
        if (version := version_in(image)) and (problem := version_problem(version)):
            raise FussError(problem)


def uf2_of(pages: Mapping[int, bytes], chip: Microcontroller) -> bytes:
    first, second, last = _MAGIC
    return b"".join(
        _BLOCK.pack(
            first, second, _HAS_FAMILY, at, PAGE, number, len(pages), chip.uf2_family, page, last
        )
        for number, (at, page) in enumerate(sorted(pages.items()))
    )


def _flash_text(content: bytes, chips: tuple[Microcontroller, ...]) -> str:
    return b"".join(page for _, page in sorted(pages_of(content, chips).items())).decode("latin-1")


def pages_of(content: bytes, chips: tuple[Microcontroller, ...]) -> dict[int, bytes]:
    """What the file writes, by address."""
    if not content.startswith(b"UF2\n") or len(content) > LARGEST_UF2:
        raise FussError("this is not a UF2 file")
    if len(content) % _BLOCK.size:
        raise FussError("the UF2 file is cut short; download it again")
    pages = {}
    for index, block in enumerate(_BLOCK.iter_unpack(content)):
        first, second, flags, address, size, number, total, family, data, last = block
        damaged = FussError(f"block {index} of the UF2 file is damaged; download it again")
        if (first, second, last) != _MAGIC:
            raise damaged
        if not flags & _HAS_FAMILY or all(family != chip.uf2_family for chip in chips):
            known = (f"the {chip.name}" for chip in MICROCONTROLLERS if chip.uf2_family == family)
            other = next(known, f"another chip (family {family:#010x})")
            wanted = " or the ".join(chip.name for chip in chips)
            raise FussError(f"this UF2 file is for {other}, not the {wanted}")
        if total > len(content) // _BLOCK.size:
            raise FussError("the UF2 file is cut short; download it again")
        in_order = number == index and total * _BLOCK.size == len(content)
        is_page = size == PAGE and address in _FLASH and not flags & _NOT_FOR_FLASH
        if not in_order or not is_page or address in pages:
            raise damaged
        pages[address] = data[:size]
    return pages


def _mentions(image: str, board_id: str) -> bool:
    return re.search(re.escape(board_id) + r"(?![\w-])", image, re.ASCII) is not None
