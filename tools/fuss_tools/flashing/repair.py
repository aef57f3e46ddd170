"""Repairing a drive on which a power cut has destroyed one of the game's folders.

Linux can neither list nor remove such a folder, so the device formats its drive. That leaves
`nvm` alone, and the save there is intact whenever the cut has hit the safety copy's folder.
"""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from fuss_firmware.drive import DEVICE_FILE
from fuss_tools.errors import FussError, say, some_of
from fuss_tools.flashing import detection, drives
from fuss_tools.flashing.circuitpython import BOOT_OUT
from fuss_tools.flashing.drives import CircuitPythonDrive
from fuss_tools.flashing.installation import Installation, in_game_folder
from fuss_tools.flashing.prompts import Prompter
from fuss_tools.flashing.serial_link import PortError
from fuss_tools.flashing.steps import Remove, Step, Write, run_steps
from fuss_tools.flashing.update import SavedFiles
from fuss_tools.flashing.volume import TEMP_FILE, Volume, is_system_file

_BY_HAND = (
    "Copy your files off, run `import storage; storage.erase_filesystem()` in the REPL, and run "
    "`fuss flash` again. Or drag the game's UF2 file onto the bootloader. Scores stay either way"
)


def describe_damage(volume: Volume) -> str:
    return f"{volume.root} is damaged: {some_of(sorted(volume.unreadable))} cannot be read"


def repair_drive(
    drive: CircuitPythonDrive, installed: Installation, port: str | None, prompter: Prompter
) -> CircuitPythonDrive:
    """Returns the formatted drive, with all that was on it but the game."""
    damage = describe_damage(installed.volume)
    if not all(in_game_folder(f"{path}/") for path in installed.volume.unreadable):
        raise FussError(f"{damage}. Your system's disk repair may get that back. {_BY_HAND}")
    saved = SavedFiles.of(installed.volume, _readable_files(installed.volume))
    try:
        link = detection.open_link(drive, port)
    except PortError as error:
        raise FussError(f"{damage}, and mending it takes the port: {error}.\n{_BY_HAND}") from error
    if link is None:
        raise FussError(f"{damage}, and mending it takes the serial port (--port). {_BY_HAND}")
    with link:
        prompter.confirm(
            f"{damage}. Save its files on this computer, format it and put them back? Scores stay."
        )
        saved.write()
        say(f"{damage}. Saved a copy of the rest in {saved.folder}\nFormatting the drive.")
        try:
            link.format_drive(drive.uid)
            drive = _wait_for_formatted(drive)
            run_steps(Volume(drive.root), _restoring_steps(saved.contents, installed), "fuss flash")
        except FussError as error:
            advice = f"Your own files are in {saved.folder}; copy them back"
            raise FussError(f"{error}\n{advice}") from error
    return drive


def _readable_files(volume: Volume) -> Iterator[str]:
    """Hidden ones too, such as .env, which the volume does not list."""
    for folder, _, names in os.walk(volume.root):
        for name in names:
            path = Path(folder, name).relative_to(volume.root).as_posix()
            if path.lower() not in volume.unreadable and not is_system_file(path):
                yield path


def _wait_for_formatted(old: CircuitPythonDrive) -> CircuitPythonDrive:
    def is_formatted(drive: CircuitPythonDrive) -> bool:
        with contextlib.suppress(OSError):  # the old mount can linger
            return drive.identity == old.identity and not Volume(drive.root).unreadable
        return False

    if found := drives.wait_for_circuitpython(is_formatted, [old.root]):
        return found[0]
    raise FussError(
        f"the formatted drive did not appear. {drives.mounting_advice()}\nRun `fuss flash` again."
    )


def _restoring_steps(files: dict[str, bytes], installed: Installation) -> list[Step]:
    """The manifest goes back too, since it records the wiring and what an undo restores."""
    left_out = {BOOT_OUT, TEMP_FILE} | installed.game_files
    left_out |= installed.edited_files - {DEVICE_FILE}
    kept = [
        path for path in files if not (path.lower() in left_out or in_game_folder(path.lower()))
    ]
    sample_program = Remove("code.py")  # or it would be taken for the user's
    return [sample_program, *(Write(path, files[path], atomic=False) for path in sorted(kept))]
