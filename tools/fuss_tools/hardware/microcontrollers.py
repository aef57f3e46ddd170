"""The chips that the game runs on."""

from dataclasses import dataclass

FLASH_START = 0x10000000
FLASH_SECTOR = 4096


@dataclass(frozen=True)
class Microcontroller:
    name: str  # as boot_out.txt begins to spell it, in capitals
    uf2_family: int  # of CircuitPython's builds
    bootloader_drive: str  # its name, and the Board-ID in its INFO_UF2.TXT


RP2040 = Microcontroller("RP2040", 0xE48BFF56, "RPI-RP2")
RP2350 = Microcontroller("RP2350", 0xE48BFF59, "RP2350")
MICROCONTROLLERS = (RP2040, RP2350)
