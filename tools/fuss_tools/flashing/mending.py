"""Mending a drive on which a power cut has destroyed one of the game's folders.

Linux can neither list nor remove such a folder, so the device formats its drive. That leaves
`nvm` alone, and the save is whole there whenever a cut has hit the copy's folder.
"""

import contextlib
import os
from pathlib import Path

from fuss_firmware.drive import DEVICE_FILE
from fuss_tools.errors import FussError, say, some_of
from fuss_tools.files import paths
from fuss_tools.flashing import drives, target
from fuss_tools.flashing.circuitpython import BOOT_OUT
from fuss_tools.flashing.dialogue import Dialogue
from fuss_tools.flashing.drives import CircuitPythonDrive, Drive
from fuss_tools.flashing.installation import Installation, in_game_folder
from fuss_tools.flashing.link import PortError
from fuss_tools.flashing.steps import Remove, Step, Write, take_steps
from fuss_tools.flashing.volume import DRAFT, Volume, is_the_systems

_BY_HAND = (
    "Copy your files off, run `import storage; storage.erase_filesystem()` in the REPL, and run "
    "`fuss flash` again. Or drag the game's UF2 file onto the bootloader. Scores stay either way"
)


def damage_of(volume: Volume) -> str:
    return f"{volume.root} is damaged: {some_of(sorted(volume.unreadable))} cannot be read"


def mend(
    drive: CircuitPythonDrive, installed: Installation, port: str | None, dialogue: Dialogue
) -> CircuitPythonDrive:
    """Returns a sound drive, with all that was on it but the game."""
    damage = damage_of(installed.volume)
    if not all(in_game_folder(f"{path}/") for path in installed.volume.unreadable):
        raise FussError(f"{damage}. Your system's disk repair may get that back. {_BY_HAND}")
    files = _readable_files(installed.volume)
    try:
        link = target.open_link(drive, port)
    except PortError as error:
        raise FussError(f"{damage}, and mending it takes the port: {error}.\n{_BY_HAND}") from error
    if link is None:
        raise FussError(f"{damage}, and mending it takes the serial port (--port). {_BY_HAND}")
    with link:
        dialogue.confirm(
            f"{damage}. Save its files on this computer, format it and put them back? Scores stay."
        )
        folder = _save(files)
        say(f"{damage}. Saved a copy of the rest in {folder}\nFormatting the drive.")
        try:
            link.format_drive(drive.identity.uid)
            drive = _formatted(drive)
            take_steps(Volume(drive.root), _putting_back(files, installed), "fuss flash")
        except FussError as error:
            raise FussError(f"{error}\nYour own files are in {folder}; copy them back") from error
    return drive


def _readable_files(volume: Volume) -> dict[str, bytes]:
    """Hidden ones too, such as .env, which the volume does not list."""
    files = {}
    for folder, _, names in os.walk(volume.root):
        for name in names:
            path = Path(folder, name).relative_to(volume.root).as_posix()
            if path.lower() not in volume.unreadable and not is_the_systems(path):
                files[path] = (volume.root / path).read_bytes()
    return files


def _save(files: dict[str, bytes]) -> Path:
    folder = paths.saved_files_folder() / paths.dated_name(repr(sorted(files.items())).encode())
    for path, content in files.items():
        paths.write_whole(folder / path, content)
    return folder


def _formatted(old: CircuitPythonDrive) -> CircuitPythonDrive:
    def is_it(drive: Drive) -> bool:
        with contextlib.suppress(OSError):  # the old mount can linger
            is_same = isinstance(drive, CircuitPythonDrive) and drive.identity == old.identity
            return is_same and not Volume(drive.root).unreadable
        return False

    for drive in drives.wait_for_drives(is_it, [old.root]):
        return CircuitPythonDrive(drive.root, old.identity)
    raise FussError(
        f"the formatted drive did not appear. {drives.mounting_advice()}\nRun `fuss flash` again."
    )


def _putting_back(files: dict[str, bytes], installed: Installation) -> list[Step]:
    """The manifest goes back too, for it knows the wiring and what an undo returns."""
    left_out = {BOOT_OUT, DRAFT, *installed.game_files, *installed.touched_files - {DEVICE_FILE}}
    kept = [
        path for path in files if not (path.lower() in left_out or in_game_folder(path.lower()))
    ]
    sample_program = Remove("code.py")  # or it would pass for the owner's
    return [sample_program, *(Write(path, files[path], whole=False) for path in sorted(kept))]
