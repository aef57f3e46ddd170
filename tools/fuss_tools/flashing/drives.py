"""Finding a device's drive by its contents, on Linux, macOS, Windows and WSL, and locking it."""

import contextlib
import os
import platform
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

import psutil

from fuss_tools.errors import FussError, WriteError, warn
from fuss_tools.files import paths
from fuss_tools.files.paths import digest
from fuss_tools.files.reading import is_file, is_same_file
from fuss_tools.files.safe_writing import Wait, locked, writing
from fuss_tools.flashing.circuitpython import BOOT_OUT, Identity, read_identity
from fuss_tools.hardware.products import MICROCONTROLLERS, Microcontroller

BOOTLOADER_INFO = "INFO_UF2.TXT"
APPEAR_SECONDS = 45.0
LOCK_SECONDS = 600.0  # enough for a download, a blank device's install and a slow drive

# What each system calls FAT. Nothing else is looked into, since a dead network mount would hang.
_FILE_SYSTEMS = re.compile(r"v?fat\d*|exfat|msdos(fs)?|lifs|fuseblk|drvfs|9p", re.IGNORECASE)


@dataclass(frozen=True)
class CircuitPythonDrive:
    root: Path
    identity: Identity

    @property
    def uid(self) -> str:
        return self.identity.uid

    def __str__(self) -> str:
        board_id = self.identity.board_id or "unknown board"
        return f"{self.root}: {board_id} with CircuitPython {self.identity.version}"


@dataclass(frozen=True)
class BootloaderDrive:
    root: Path
    model: str
    uid = ""  # a bootloader does not tell it

    @property
    def chip(self) -> Microcontroller | None:
        return next((one for one in MICROCONTROLLERS if one.bootloader_drive == self.model), None)

    @property
    def likely_roots(self) -> list[Path]:
        """Where its drive may come back, once it has CircuitPython."""
        return [self.root, self.root.absolute().parent / "CIRCUITPY"]

    def __str__(self) -> str:
        return f"{self.root}: a blank device in its bootloader ({self.model})"


Drive = CircuitPythonDrive | BootloaderDrive
SomeDrive = TypeVar("SomeDrive", bound=Drive)


def drive_at(root: Path) -> Drive | None:
    if identity := read_identity(_read_start(root / BOOT_OUT)):
        return CircuitPythonDrive(root, identity)
    if model := re.search(r"^Board-ID: *(\S+)", _read_start(root / BOOTLOADER_INFO), re.MULTILINE):
        return BootloaderDrive(root, model[1])
    return None


def _read_start(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return file.read(1024).decode(errors="replace")
    except OSError:  # an empty card reader, or somebody else's mount
        return ""


def named_drive(root: Path) -> Drive:
    if root.drive and not root.root and len(root.parts) == 1:
        root = root / "/"  # a bare E: means "the current folder of E:"
    if drive := drive_at(root):
        return drive
    if problem := boot_out_problem(root):
        raise FussError(problem)
    cause = f"it has no {BOOT_OUT} from CircuitPython" if root.is_dir() else "no such folder"
    raise FussError(
        f"{root} is not a CircuitPython drive ({cause}); give the CIRCUITPY, RPI-RP2 or RP2350 "
        f"drive itself. If {BOOT_OUT} was deleted, plug the device in again to get it back"
    )


def boot_out_problem(root: Path) -> str | None:
    """A power cut can leave the file with no content, or with a cluster that was never written."""
    if is_file(root / BOOT_OUT) and not _read_start(root / BOOT_OUT).strip("\0\ufffd \r\n"):
        return (
            f"{root / BOOT_OUT} is empty, so the device cannot be recognised. Eject the drive, "
            "then unplug the device and plug it in again: CircuitPython writes the file anew"
        )
    return None


def mounted_roots() -> list[Path]:
    # psutil takes macOS's lifs, and WSL's view of a Windows drive, for virtual file systems.
    mounts = psutil.disk_partitions(all=platform.system() != "Windows")
    return [Path(mount.mountpoint) for mount in mounts if _FILE_SYSTEMS.fullmatch(mount.fstype)]


def find_drives(also: Iterable[Path] = ()) -> list[Drive]:
    drives: list[Drive] = []
    for drive in filter(None, map(drive_at, [*mounted_roots(), *also])):
        if not any(same_folder(drive.root, known.root) for known in drives):
            drives.append(drive)
    return drives


def same_folder(first: Path, second: Path) -> bool:
    # Windows has no bind mounts, and may give two FAT drives the same file id.
    return first == second if platform.system() == "Windows" else is_same_file(first, second)


def wait_for_drives(wanted: Callable[[Drive], bool], also: Iterable[Path] = ()) -> list[Drive]:
    """The wanted drives as soon as there is one, or none if that takes too long."""
    deadline = time.monotonic() + APPEAR_SECONDS
    while not (drives := list(filter(wanted, find_drives(also)))) and time.monotonic() < deadline:
        time.sleep(0.1)
    return drives


def wait_for_circuitpython(
    wanted: Callable[[CircuitPythonDrive], bool], also: Iterable[Path]
) -> list[CircuitPythonDrive]:
    found = wait_for_drives(lambda new: isinstance(new, CircuitPythonDrive) and wanted(new), also)
    return cast(list[CircuitPythonDrive], found)


def in_wsl() -> bool:
    return "microsoft" in platform.release().lower()


def mounting_advice() -> str:
    if in_wsl():
        return (
            "WSL does not mount USB drives by itself. If Windows shows the device as E:, run\n"
            "  sudo mkdir -p /mnt/e && sudo mount -t drvfs E: /mnt/e\n"
            "and pass --drive /mnt/e."
        )
    if platform.system() == "Linux":
        return (
            "If its drive is there but not mounted, open it in the file manager or run\n"
            "  udisksctl mount -b /dev/disk/by-label/CIRCUITPY    (or RPI-RP2, or RP2350)\n"
            "or pass its folder as --drive."
        )
    return "If you can see its drive, pass that as --drive."


@contextlib.contextmanager
def lock_drive(drive: CircuitPythonDrive, command: str) -> Iterator[CircuitPythonDrive]:
    """Yields the drive as it is now: an earlier run may have restarted the device."""
    with _lock(drive, command):
        if drive_at(drive.root) != drive:
            key, root = _lock_key(drive), drive.root
            drive = _only(wait_for_circuitpython(lambda new: _lock_key(new) == key, [root]), root)
        yield drive


@contextlib.contextmanager
def lock_blank(blank: BootloaderDrive, command: str) -> Iterator[Drive]:
    """Yields the drive as it is now: an earlier run may have installed CircuitPython."""
    before = find_drives(blank.likely_roots)
    with _lock(blank, command):
        if drive_at(blank.root) == blank:
            yield blank
        else:
            found = wait_for_drives(lambda new: new not in before, blank.likely_roots)
            yield _only(found, blank.root)


@contextlib.contextmanager
def _lock(drive: Drive, command: str) -> Iterator[None]:
    """The lock file is on the computer, since the drive may be full."""
    folder = paths.data_folder() / "drives" / digest(os.fsencode(_lock_key(drive)))
    with contextlib.ExitStack() as stack:
        try:
            with writing(folder):  # if `locked` made it, it would delete it under a waiter
                folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(folder, command, Wait(drive.root, LOCK_SECONDS)))
        except WriteError as error:
            warn(f"a second run is not kept off {drive.root}: {error}")
        yield


def _lock_key(drive: Drive) -> str:
    """The UID if there is one, since a drive can come back in another place."""
    return drive.uid or os.path.realpath(drive.root)


def _only(found: list[SomeDrive], root: Path) -> SomeDrive:
    if len(found) != 1:
        raise FussError(
            f"{root} has gone while another run had it, so this one changed nothing. "
            f"Run it again if need be.\n{mounting_advice()}"
        )
    return found[0]
