"""Planning the game's removal, and the return of the files that it pushed aside."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from fuss_firmware.drive import DEVICE_FILE, SAVE_FOLDER
from fuss_tools.devices import Device, shipped_devices
from fuss_tools.files.paths import saved_files_folder
from fuss_tools.flashing.guard import GUARD, guard_program
from fuss_tools.flashing.installation import BOARDS_FOLDER, Installation, board_place
from fuss_tools.flashing.manifest import MANIFEST
from fuss_tools.flashing.saved_files import folder_for, saved_copy
from fuss_tools.flashing.steps import (
    LetGameStop,
    Outline,
    Remove,
    RemoveIfEmpty,
    Step,
    Write,
    clearing,
)
from fuss_tools.flashing.update import claiming_both
from fuss_tools.flashing.volume import Volume, folders_above


@dataclass(frozen=True)
class Undo:
    steps: list[Step]
    removed: list[str]
    returned: list[str]
    outdated: list[Path]  # saved copies whose owner has since put another file in their place
    blocked: dict[Path, str]  # saved copies, and the file or folder that is now in each one's way
    missing: dict[str, str]  # files that were saved on another computer, and in which folder
    to_save: list[str]
    save_folder: Path


def plan_undo(installed: Installation, device: Device | None, release: Mapping[str, bytes]) -> Undo:
    """`release` tells which files of a copy made by hand are not worth saving."""
    volume = installed.volume
    keepsakes = installed.touched_files | set(map(board_place, installed.added_boards))
    removed = installed.game_files | keepsakes
    keepsakes -= {path for path, content in release.items() if volume.holds(path, content)}
    # After a power cut, the spare copy can be the only one of the scores. Else it is all one byte.
    spares = (path for path in removed if path.startswith(SAVE_FOLDER))
    keepsakes |= {path for path in spares if len(set(volume.read(path))) > 1}
    if device not in shipped_devices() and DEVICE_FILE in removed:
        keepsakes.add(DEVICE_FILE)
    their_code_txt = {GUARD} if GUARD in volume and not installed.has_guard else set()
    to_save = sorted(keepsakes | their_code_txt)
    save_folder = folder_for(volume, to_save)

    returned = {volume.spelling(path): volume.read(path) for path in their_code_txt}
    copies, outdated, missing = {}, [], {}
    for path, folder_name in sorted(installed.manifest.saved.items()):
        copy = saved_copy(path, folder_name)
        if copy is None:
            missing[path] = folder_name
        elif path not in volume or path in removed or (path == GUARD and installed.has_guard):
            copies[copy.relative_to(saved_files_folder() / folder_name).as_posix()] = copy
        elif not volume.holds(path, copy.read_bytes()):
            outdated.append(copy)

    saved = installed.manifest.saved | dict.fromkeys(their_code_txt, save_folder.name)
    manifest = claiming_both(installed, replace(installed.manifest, saved=saved))
    # An earlier try may have left the game's folders empty.
    folders = {folder for path in manifest.files for folder in folders_above(path)}
    steps: list[Step] = [
        *map(Remove, installed.litter),
        Write(MANIFEST, manifest.encode()),
        Write(GUARD, guard_program(device, undoing=True)),
        LetGameStop(),
        *clearing(removed, {*folders, *installed.game_folders, BOARDS_FOLDER[:-1]}),
        *map(RemoveIfEmpty, _folders_in_place_of(copies, volume)),
    ]
    blocked = _blocked(copies, volume, steps)
    returned |= {name: copy.read_bytes() for name, copy in copies.items() if copy not in blocked}
    steps += [
        *(Write(name, returned[name]) for name in sorted(returned, key=_return_order)),
        *[Remove(GUARD)] * (GUARD not in map(str.lower, returned)),
        Remove(MANIFEST),
    ]
    return Undo(
        steps, sorted(removed), sorted(returned), outdated, blocked, missing, to_save, save_folder
    )


def _folders_in_place_of(files: Iterable[str], volume: Volume) -> list[str]:
    """With the folders inside them, innermost first."""
    names = set(map(str.lower, files))
    found = (f for f in volume.folders if names.intersection([f, *folders_above(f)]))
    return sorted(found, reverse=True)


def _blocked(copies: Mapping[str, Path], volume: Volume, steps: Iterable[Step]) -> dict[Path, str]:
    """Those that find no place after the steps. Two of them can be in each other's way, too."""
    outline, blocked = Outline(volume), {}
    for step in steps:
        outline.take(step)
    for name in sorted(copies, reverse=True):
        if obstacle := outline.obstacle_to(name):
            blocked[copies[name]] = volume.spelling(obstacle)
        else:
            outline.take(Write(name, b""))
    return blocked


def _return_order(name: str) -> tuple[bool, bool, str]:
    """Their boot.py may need their libraries, and their code.txt takes the guard's place."""
    return name.lower() == GUARD, name.lower() == "boot.py", name
