"""Where a compaction's erases fall on real CircuitPython, and what a cut after each leaves."""

from fuss_firmware.saves import safety_copy
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import shortest_log
from fuss_tools.emulator.twin import Twin
from fuss_tools.errors import FussError
from fuss_tools.hardware.products import FLASH_SECTOR
from fuss_tools.saves.reading import sector_of

_LENGTH_SIZE = 2  # it comes before the log in a safety copy


def check_compaction(twin: Twin, crowded: bytes) -> str:
    """Returns what was found, if all is well."""
    rig, product = twin.rig, twin.rig.device.product
    contents, cuts = Contents(crowded), []
    rig.on_erase = lambda address: cuts.append((address, rig.nvm, rig.drive))
    twin.power_on(crowded, compare=False)
    rig.on_erase = lambda _address: None

    with_copy = next((drive for address, _, drive in cuts if address in product.nvm), b"")
    if (found_at := with_copy.find(shortest_log(contents))) < 0:
        raise FussError("the emulated device did not compact its sector by a safety copy")
    start = product.drive.start + found_at - _LENGTH_SIZE - safety_copy.MARGIN
    within_the_file = range(start, start + safety_copy.FILE_SIZE - FLASH_SECTOR + 1)
    for address, _, _ in cuts:
        if address not in product.nvm and address not in within_the_file:
            raise FussError(f"a compaction erased the drive at {address:#x}, outside its copy")

    for address, nvm, drive in cuts:
        rig.drive = drive
        twin.power_on(nvm, compare=False)
        if rig.nvm != sector_of(contents):
            raise FussError(f"a cut after the erase at {address:#x} spoiled the save")
    return f"A compaction erased {len(cuts)} sectors, all its own. A cut after each lost nothing."
