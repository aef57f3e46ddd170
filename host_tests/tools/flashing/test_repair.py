"""A drive whose fuss_save/ a power cut has erased, as release 1.1.0's compaction could."""

import errno
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import fatfs
import pytest

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves.safety_copy import FILE_SIZE
from fuss_tools.devices import find_device
from fuss_tools.flashing.fat import drive_image
from fuss_tools.flashing.volume import Volume
from support.drives import THEIR_PROJECT, board_source, files_in, game_on, make_drive, put

THEIRS = THEIR_PROJECT | {".env": b"KEY=1\n"}
HOLE = 2048


@pytest.fixture
def destroy(drive, monkeypatch):
    """Linux refuses a folder that has lost its entries `.` and `..` (fat_validate_dir)."""
    destroyed, scandir = set(), os.scandir

    def refusing(path):
        if not isinstance(path, int) and Path(path) in destroyed:
            raise OSError(errno.EIO, "Input/output error", str(path))
        return scandir(path)

    def erase_filesystem():
        destroyed.clear()
        shutil.rmtree(drive)
        put(make_drive(drive), {"code.py": b'print("Hello World!")\n', "settings.toml": b""})

    monkeypatch.setattr(os, "scandir", refusing)
    return SimpleNamespace(
        folder=lambda name: destroyed.add(drive / name), erase_filesystem=erase_filesystem
    )


@pytest.fixture
def device(drive, plug_in, destroy):
    def format_and_reset():
        destroy.erase_filesystem()
        device.modules["microcontroller"].reset()

    device = plug_in(drive)
    device.modules["storage"] = SimpleNamespace(erase_filesystem=format_and_reset)
    return device


def test_flash_repairs_the_drive_and_keeps_all_that_was_on_it(
    flash, fuss, drive, device, destroy, tmp_path
):
    wiring = find_device("pico-lcd13").source.replace("GP22", "GP27").encode()
    put(tmp_path, {"street.toml": board_source(), "mine.py": wiring})
    put(drive, THEIRS)
    flash("--board", tmp_path / "street.toml", "--device", tmp_path / "mine.py")
    sound, device.nvm[:4] = files_in(drive), b"FUSS"
    put(drive, {"fuss_device.py": wiring[:100] + b"\xff" * 200})  # it shared the folder's sector
    destroy.folder("fuss_save")
    assert "fuss_save cannot be read" in fuss("doctor", "--drive", drive).out
    assert "Would save its files, format it" in flash("--dry-run").out
    assert "Run `fuss flash` first" in flash("--undo").err
    assert (flash().status, files_in(drive), device.nvm[:4]) == (0, sound, b"FUSS")
    assert (flash("--undo").status, game_on(drive)) == (0, THEIRS)


def test_nothing_is_formatted_without_a_yes(flash, fuss, drive, device, destroy):
    flash()
    destroy.folder("fuss_save")
    assert fuss("flash", "--drive", drive, "--offline", typed="n\n").status == 1
    assert not any("erase_filesystem" in program for program in device.programs)


def test_nothing_is_formatted_while_a_folder_of_the_owners_cannot_be_read(
    flash, drive, device, destroy
):
    put(drive, THEIRS)
    destroy.folder("notes")
    assert "notes cannot be read. Your system's disk repair" in flash().err
    assert (drive / "notes/todo.txt").exists()


def test_without_a_port_flash_names_the_other_ways(flash, destroy):
    flash()
    destroy.folder("fuss_save")
    result = flash()
    assert (result.status, "erase_filesystem" in result.err, "UF2" in result.err) == (1, True, True)


def test_a_new_copy_is_in_one_piece_on_a_drive_with_gaps(flash, drive, monkeypatch):
    """The files go onto a FAT image too, each into the first free clusters."""
    flash()
    (drive / COPY_FILE).unlink()
    names = [f"{number}.txt" for number in range(40)]
    image = bytearray(drive_image(dict.fromkeys(names, bytes(HOLE)), 1 << 20, 0).ljust(1 << 20))
    copy, write = os.urandom(FILE_SIZE), Volume.write

    def change_image(path, content=None):
        partition = fatfs.Partition(fatfs.RamDisk(image))
        partition.mount()
        if content is None:
            fatfs.pyf_unlink(partition.pname + path.encode())
        else:
            with partition.open(f"/{Path(path).name}", "w") as file:
                file.write(content)
        partition.unmount()

    def write_both(volume, path, content):
        change_image(path, copy if path == COPY_FILE else content)
        write(volume, path, content)

    for name in names[::2]:
        change_image(name)
    monkeypatch.setattr(Volume, "write", write_both)
    assert (flash().status, copy in image) == (0, True)
    assert not (drive / "fuss_draft.tmp").exists()
