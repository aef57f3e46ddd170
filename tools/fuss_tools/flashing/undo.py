"""Planning the game's removal, and the return of the user's files that it replaced."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from fuss_firmware.drive import DEVICE_FILE, SAVE_FOLDER
from fuss_tools.devices import Device, shipped_devices
from fuss_tools.files.paths import saved_files_folder
from fuss_tools.flashing.drive_notes import SavedFiles, find_saved_file
from fuss_tools.flashing.guard import GUARD, guard_program
from fuss_tools.flashing.installation import BOARDS_FOLDER, Installation, board_file
from fuss_tools.flashing.manifest import MANIFEST
from fuss_tools.flashing.steps import (
    PlannedTree,
    Remove,
    RemoveIfEmpty,
    Step,
    WaitForGameToStop,
    Write,
    removal_steps,
)
from fuss_tools.flashing.update import unfinished_manifest
from fuss_tools.flashing.volume import Volume, parent_folders


@dataclass(frozen=True)
class Undo:
    steps: list[Step]
    removed: list[str]
    returned: list[str]
    outdated: list[Path]  # saved copies whose owner has since put another file in their place
    blocked: dict[Path, str]  # saved copies, and the file or folder that is now in each one's way
    missing: dict[str, str]  # files that were saved on another computer, and in which folder
    saved: SavedFiles


def plan_undo(installed: Installation, device: Device | None, release: Mapping[str, bytes]) -> Undo:
    """`release` tells which files of a copy made by hand are not worth saving."""
    volume = installed.volume
    to_save = installed.edited_files | set(map(board_file, installed.added_boards))
    removed = installed.game_files | to_save
    to_save -= {path for path, content in release.items() if volume.holds(path, content)}
    # After a power cut, the safety copy can hold the only scores. An unused one is all one byte.
    safety_copies = (path for path in removed if path.startswith(SAVE_FOLDER))
    to_save |= {path for path in safety_copies if len(set(volume.read(path))) > 1}
    if device not in shipped_devices() and DEVICE_FILE in removed:
        to_save.add(DEVICE_FILE)
    own_code_txt = {GUARD} if GUARD in volume and not installed.has_guard else set()
    saved = SavedFiles.of(volume, to_save | own_code_txt)

    returned = {volume.real_name(path): volume.read(path) for path in own_code_txt}
    copies, outdated, missing = {}, [], {}
    for path, folder_name in sorted(installed.manifest.saved.items()):
        copy = find_saved_file(path, folder_name)
        if copy is None:
            missing[path] = folder_name
        elif path not in volume or path in removed or (path == GUARD and installed.has_guard):
            copies[copy.relative_to(saved_files_folder() / folder_name).as_posix()] = copy
        elif not volume.holds(path, copy.read_bytes()):
            outdated.append(copy)

    saved_in = installed.manifest.saved | dict.fromkeys(own_code_txt, saved.folder.name)
    manifest = unfinished_manifest(installed, replace(installed.manifest, saved=saved_in))
    # An earlier try may have left the game's folders empty.
    folders = {folder for path in manifest.files for folder in parent_folders(path)}
    steps: list[Step] = [
        *map(Remove, installed.leftovers),
        Write(MANIFEST, manifest.encode()),
        Write(GUARD, guard_program(device, undoing=True)),
        WaitForGameToStop(),
        *removal_steps(removed, {*folders, *installed.game_folders, BOARDS_FOLDER}),
        *map(RemoveIfEmpty, sorted(volume.folders_within(map(str.lower, copies)), reverse=True)),
    ]
    blocked = _blocked(copies, volume, steps)
    returned |= {name: copy.read_bytes() for name, copy in copies.items() if copy not in blocked}
    steps += [Write(name, returned[name]) for name in sorted(returned, key=_return_order)]
    if GUARD not in map(str.lower, returned):
        steps.append(Remove(GUARD))
    steps.append(Remove(MANIFEST))
    return Undo(steps, sorted(removed), sorted(returned), outdated, blocked, missing, saved)


def _blocked(copies: Mapping[str, Path], volume: Volume, steps: Iterable[Step]) -> dict[Path, str]:
    """The copies whose names are taken after the steps, perhaps by another of them."""
    tree = PlannedTree(volume, steps)
    blocked = {}
    for name in sorted(copies, reverse=True):
        if obstacle := tree.obstacle_to(name):
            blocked[copies[name]] = volume.real_name(obstacle)
        else:
            tree.apply(Write(name, b""))
    return blocked


def _return_order(name: str) -> tuple[bool, bool, str]:
    """The user's boot.py may need their libraries, and their code.txt replaces the guard."""
    return name.lower() == GUARD, name.lower() == "boot.py", name
