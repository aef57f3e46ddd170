"""Checking a UF2 file before it goes anywhere near a bootloader."""

import re
import struct

from fuss_tools.devices import known_pins
from fuss_tools.errors import FussError
from fuss_tools.flashing.circuitpython import version_in, version_problem

LARGEST_UF2 = 34_000_000  # for 16 MiB of flash

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_RP2040 = 0xE48BFF56
_RP2350 = range(0xE48BFF57, 0xE48BFF5C)
_FLASH = range(0x10000000, 0x11000000, 256)


def check_uf2(content: bytes, board_id: str, origin: str) -> None:
    """CircuitPython publishes no checksums, so the file has to speak for itself."""
    try:
        _check_program(_flash_image(content).decode("latin-1"), board_id)
    except FussError as error:
        raise FussError(f"{origin}: {error}") from error


def _flash_image(content: bytes) -> bytes:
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
        if not flags & _HAS_FAMILY or family != _RP2040:
            chip = "the RP2350" if family in _RP2350 else f"another chip (family {family:#010x})"
            raise FussError(f"this UF2 file is for {chip}, not the RP2040")
        if total > len(content) // _BLOCK.size:
            raise FussError("the UF2 file is cut short; download it again")
        in_order = number == index and total * _BLOCK.size == len(content)
        if not in_order or flags & 1 or size != 256 or address not in _FLASH or address in pages:
            raise damaged
        pages[address] = data[:size]
    return b"".join(pages[address] for address in sorted(pages))


def _check_program(image: str, board_id: str) -> None:
    def is_for(name: str) -> bool:
        return re.search(re.escape(name) + r"(?![\w-])", image, re.ASCII) is not None

    if not is_for(board_id):
        others = ", ".join(filter(is_for, known_pins()))
        hint = f"; it is for {others}" if others else ""
        raise FussError(f"this is not CircuitPython for {board_id}{hint}")
    if (version := version_in(image)) and (problem := version_problem(version)):
        raise FussError(problem)
