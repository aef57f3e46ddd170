"""One command at a time for each device. The lock is on the computer, so the drive can be full."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from fuss_tools.errors import FussError, WriteError, warn
from fuss_tools.files import paths
from fuss_tools.files.locks import Wait, locked
from fuss_tools.flashing import drives
from fuss_tools.flashing.drives import BootloaderDrive, CircuitPythonDrive, Drive
from fuss_tools.flashing.manifest import digest

WAIT_SECONDS = 600.0  # enough for a download, a blank device's install and a slow drive

Kind = TypeVar("Kind", bound=Drive)


@contextlib.contextmanager
def held(drive: CircuitPythonDrive, command: str) -> Iterator[CircuitPythonDrive]:
    """Gives the drive as it is now: a run that went first may have restarted the device."""
    with _lock(drive, command):
        yield drive if drives.drive_at(drive.root) == drive else _back_again(drive)


@contextlib.contextmanager
def held_blank(blank: BootloaderDrive, command: str) -> Iterator[Drive]:
    """Gives the drive as it is now: a run that went first may have installed CircuitPython."""
    likely = [blank.root, blank.root.absolute().parent / "CIRCUITPY"]
    before = drives.find_drives(likely)
    with _lock(blank, command):
        if drives.drive_at(blank.root) == blank:
            yield blank
        else:
            yield _only(drives.wait_for_drives(lambda new: new not in before, likely), blank.root)


@contextlib.contextmanager
def _lock(drive: Drive, command: str) -> Iterator[None]:
    folder = paths.data_folder() / "drives" / digest(os.fsencode(_key(drive)))
    with contextlib.ExitStack() as stack:
        try:
            with paths.writing(folder):  # `locked` would remove its own from under a waiting run
                folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(folder, command, Wait(drive.root, WAIT_SECONDS)))
        except WriteError as error:
            warn(f"a second run is not kept off {drive.root}: {error}")
        yield


def _key(drive: Drive) -> str:
    """The UID if there is one, since a drive can come back in another place."""
    uid = drive.identity.uid if isinstance(drive, CircuitPythonDrive) else ""
    return uid or os.path.realpath(drive.root)


def _back_again(drive: CircuitPythonDrive) -> CircuitPythonDrive:
    found = drives.wait_for_drives(lambda other: _key(other) == _key(drive), [drive.root])
    return _only([other for other in found if isinstance(other, CircuitPythonDrive)], drive.root)


def _only(found: list[Kind], root: Path) -> Kind:
    if len(found) != 1:
        raise FussError(
            f"{root} has gone while another run had it, so this one changed nothing. "
            f"Run it again if need be.\n{drives.mounting_advice()}"
        )
    return found[0]
