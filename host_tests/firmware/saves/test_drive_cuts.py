"""Cut the power in each flash sector that boot.py erases, the drive's own among them."""

import random
from pathlib import Path

import pytest

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import shortest_log
from fuss_firmware.saves.safety_copy import FILE_SIZE
from fuss_tools.devices import find_device, shipped_devices
from fuss_tools.flashing.fat import drive_image
from fuss_tools.saves.reading import BLANK_SAVE, save_holding
from fuss_tools.simulator.chip import Chip
from fuss_tools.simulator.interpreter import Interpreter, Restart
from fuss_tools.simulator.machine import Machine
from support.flash_model import torn
from support.handheld import SHIPPED, release
from support.saves import with_scores, worn
from support.sectored_drive import BLOCK, SECTOR, SectoredDrive

DRIVE_SIZE = 128 << 10
BLANK_COPY = log.ERASED * FILE_SIZE
CROWDED = worn(with_scores(save_holding(None), SHIPPED[0]), 300)
FORMAT_1 = (Path(__file__).parent / "format-1.bin").read_bytes()


def drive_with(copy=BLANK_COPY, blocks_before=0):
    """The copy's file lies between its folder and another file."""
    files = {"before": b"b" * BLOCK * blocks_before, COPY_FILE: copy, "after": b"a" * SECTOR}
    return drive_image(files, DRIVE_SIZE, 0).ljust(DRIVE_SIZE, log.ERASED)


def without_copy(drive, blocks_before):
    start = drive_with(b"?" * FILE_SIZE, blocks_before).index(b"?" * FILE_SIZE)
    return drive[:start] + drive[start + FILE_SIZE :]


class Board:
    """Its flash is `nvm` and then the drive, as on the chip."""

    def __init__(self):
        self.chip = Chip(find_device("pico-lcd13"), release("pico-lcd13"), BLANK_SAVE, 0, False)
        self.chip.nvm.listeners.append(self._nvm_written)
        self.chip.drive.open = self._open
        self._interpreter = Interpreter(self.chip)

    def switch_on(self, flash):
        """Returns the flash once boot.py has run to its end."""
        self.chip.nvm.content, self.writes, self.resets = flash[:SECTOR], [], 0
        self._drive = SectoredDrive(flash[SECTOR:], self._drive_written)
        while self._boot_py_resets():
            self.resets += 1
            assert self.resets == 1
        return self.chip.nvm.content + self._drive.storage

    def _boot_py_resets(self):
        with self._drive:
            try:
                self._interpreter.run("boot.py")
            except Restart:
                return True
        return False

    def _open(self, path, mode):
        return self._drive.open(path, mode, is_running=lambda: self.chip.drive.writable)

    def _nvm_written(self, before, erased):
        self.writes.append((before + self._drive.storage, 0, self.chip.nvm.content, erased))

    def _drive_written(self, at, content):
        self.writes.append(
            (self.chip.nvm.content + self._drive.storage, SECTOR + at, content, True)
        )


def cuts(writes, chance, more):
    """The flash as a cut leaves it: in and after each erase, in and after each programming."""
    for flash, at, content, erased in writes:
        states = list(torn(flash[at : at + SECTOR], content, erased, chance))
        for state in [*states[:4], *chance.choices(states, k=more), *states[-2:]]:
            yield flash[:at] + state + flash[at + SECTOR :]


@pytest.mark.parametrize("save", [CROWDED, FORMAT_1], ids=["compaction", "migration"])
@pytest.mark.parametrize("blocks_before", range(SECTOR // BLOCK))
def test_no_cut_harms_the_drive_wherever_the_copy_begins(save, blocks_before, full):
    board, chance, drive = Board(), random.Random(5), drive_with(blocks_before=blocks_before)
    compacted = shortest_log(Contents(save)).ljust(SECTOR, log.ERASED)
    the_rest = without_copy(drive, blocks_before)
    assert board.switch_on(save + drive) == compacted + drive
    for flash in cuts(board.writes, chance, 100 if full else 1):
        assert without_copy(flash[SECTOR:], blocks_before) == the_rest
        finished = board.switch_on(flash)
        assert finished[:SECTOR] == compacted
        assert without_copy(finished[SECTOR:], blocks_before) == the_rest
        assert (board.switch_on(finished), board.writes) == (finished, [])


@pytest.mark.parametrize("size", [0, FILE_SIZE - SECTOR])
def test_a_copy_file_that_is_too_short_is_left_alone_and_so_is_the_save(size):
    board, flash = Board(), CROWDED + drive_with(log.ERASED * size)
    assert (board.switch_on(flash), board.writes, board.resets) == (flash, [], 0)


def test_a_drive_that_keeps_no_write_costs_neither_the_save_nor_a_reset(monkeypatch):
    monkeypatch.setattr(SectoredDrive, "write", lambda *_: None)
    board, flash = Board(), CROWDED + drive_with()
    assert (board.switch_on(flash), board.resets) == (flash, 0)


def test_a_sector_that_keeps_no_write_leaves_the_copy_sealed_and_makes_no_reset():
    board = Board()
    board.chip.nvm.listeners.append(lambda *_: setattr(board.chip.nvm, "content", BLANK_SAVE))
    flash = board.switch_on(board.switch_on(CROWDED + drive_with()))
    assert (shortest_log(Contents(CROWDED)) in flash, board.resets) == (True, 0)


@pytest.mark.parametrize(
    "device",
    [device for device in shipped_devices() if device.product.bootsel is not None],
    ids=lambda device: device.name,
)
def test_the_reset_after_a_compaction_waits_until_bootsel_is_let_go(device):
    machine = Machine(device, release(device.name), CROWDED)
    button = machine.chip.pin_at(device.product.bootsel)
    machine.chip.nvm.listeners.append(lambda *_: machine.set_pin(button.name, True))
    machine.run(3000)
    assert (machine.is_running, machine.resets) == (True, 0), machine.serial
    machine.set_pin(button.name, False)
    machine.run(2000)
    assert (machine.resets, "ready" in machine.serial) == (1, True), machine.serial
