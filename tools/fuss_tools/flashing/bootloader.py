"""Putting CircuitPython on a device through its bootloader's drive."""

import os
from collections.abc import Collection

from fuss_tools.devices import Device, shipped_devices
from fuss_tools.errors import FussError, say
from fuss_tools.flashing import drives
from fuss_tools.flashing.circuitpython import PINNED
from fuss_tools.flashing.drives import BootloaderDrive, CircuitPythonDrive
from fuss_tools.hardware.microcontrollers import MICROCONTROLLERS
from fuss_tools.hardware.products import find_product


def drive_names(device: Device | None) -> str:
    chips = {find_product(one).chip for one in device.board_ids} if device else {None}
    return " or ".join(chip.bootloader_drive for chip in MICROCONTROLLERS if {chip, None} & chips)


def bootloader_advice(device: Device | None) -> str:
    heading = f"To install CircuitPython {PINNED}, make the drive {drive_names(device)} appear:"
    steps = [f"{known.name}: {known.bootloader}" for known in shipped_devices()]
    return "\n  ".join([heading, *([device.bootloader] if device else steps)])


def install_circuitpython(
    blank: BootloaderDrive, uf2: bytes, device: Device, others: Collection[str]
) -> CircuitPythonDrive:
    """Returns the drive that it comes back with. `others` are UIDs that may be restarting too."""
    likely = [blank.root, blank.root.absolute().parent / "CIRCUITPY"]
    before = drives.find_drives(likely)
    say(f"Writing CircuitPython to {blank.root}.")
    _write(blank, uf2)
    say("Waiting for the CIRCUITPY drive to appear.")
    for drive in drives.wait_for_drives(
        lambda drive: (
            drive not in before
            and isinstance(drive, CircuitPythonDrive)
            and drive.identity.board_id == device.board_id
            and drive.identity.uid not in others
        ),
        likely,
    ):
        assert isinstance(drive, CircuitPythonDrive)
        return drive
    raise FussError(
        "CircuitPython was written, but its drive did not appear. Unplug the device, plug it in "
        f"and run `fuss flash` again.\n{drives.mounting_advice()}"
    )


def _write(blank: BootloaderDrive, uf2: bytes) -> None:
    handed_over = False
    try:
        with (blank.root / "circuitpython.uf2").open("wb") as file:
            file.write(uf2)
            file.flush()
            handed_over = True
            os.fsync(file.fileno())
    except OSError as error:
        # The chip restarts on the last block, often before the system has finished with the file.
        if not handed_over and drives.drive_at(blank.root) == blank:
            raise FussError(
                f"CircuitPython could not be written to {blank.root}: {error.strerror}"
            ) from error
