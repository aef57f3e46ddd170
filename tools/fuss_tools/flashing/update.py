"""Planning an update, or its undo, in an order that is safe to interrupt after any step.

1. The manifest lists the old files and the new, so a second run takes both for the game's.
2. The guard switches the game off.
3. Files are removed and written.
4. The manifest lists only the new files, and the guard goes.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from fuss_firmware.drive import COPY_FILE, DEVICE_FILE, RELEASE_FILE, SAVE_FOLDER
from fuss_tools.boards.added import BoardChange
from fuss_tools.devices import Device, shipped_devices
from fuss_tools.files.paths import saved_files_folder
from fuss_tools.flashing.guard import GUARD, guard_program
from fuss_tools.flashing.installation import (
    BOARDS_FOLDER,
    Installation,
    board_file,
    conflicting_names,
    in_game_folder,
)
from fuss_tools.flashing.local_copies import SavedFiles, find_saved_file
from fuss_tools.flashing.manifest import MANIFEST, Manifest, digest
from fuss_tools.flashing.steps import (
    PlannedTree,
    Remove,
    RemoveIfEmpty,
    Step,
    WaitForGameToStop,
    Write,
    removal_steps,
)
from fuss_tools.flashing.volume import Volume, parent_folders


@dataclass(frozen=True)
class Update:
    steps: list[Step]
    written: dict[str, bytes]
    removed: list[str]
    displaced: list[str]  # the user's own files: saved now, and put back by an undo
    saved: SavedFiles
    manifest: Manifest  # once it is finished


def plan_update(
    installed: Installation,
    device: Device,
    release: Mapping[str, bytes],
    change: BoardChange,
    readable: bool,
) -> Update:
    volume = installed.volume
    wanted = {path.lower(): content for path, content in release.items()}
    written = {path: data for path, data in release.items() if _is_outdated(volume, path, data)}
    boards = {board_file(board): board.source for board in change.written}
    removed_boards = list(map(board_file, change.removed))
    displaced = installed.conflicting_files(wanted)
    edited = {
        path
        for path in installed.edited_files
        if path not in wanted or not volume.holds(path, wanted[path])
    }
    if _drops_own_wiring(installed, device):
        edited.add(DEVICE_FILE)
    removed = (installed.game_files | edited | displaced) - wanted.keys() - {GUARD}
    saved = SavedFiles.of(volume, {*displaced, *edited, *map(board_file, change.dropped)})

    saved_in = installed.manifest.saved | dict.fromkeys(displaced, saved.folder.name)
    finished = replace(manifest_of(device, release), saved=saved_in, readable=readable)
    _, blocking = conflicting_names(wanted)
    conflicting_folders = volume.folders_within(blocking)
    needed_folders = {folder for path in wanted for folder in parent_folders(path)}
    stale_folders = conflicting_folders | (installed.game_folders - needed_folders)
    steps: list[Step] = [*map(Remove, installed.leftovers)]
    steps += [Write(path, content) for path, content in boards.items()]
    steps += removal_steps(removed_boards)
    if written or removed or conflicting_folders or GUARD in volume:
        steps += [
            Write(MANIFEST, unfinished_manifest(installed, finished).encode()),
            Write(GUARD, guard_program(device)),
        ]
        if installed.release:
            steps.append(WaitForGameToStop())
        steps += [
            # The user's boot.py must not run once its libraries have gone.
            *removal_steps(removed | ({"boot.py"} & displaced & written.keys()), stale_folders),
            *(_write_step(path, written[path]) for path in sorted(written, key=_writing_order)),
            Write(MANIFEST, finished.encode()),
            Remove(GUARD),
        ]
    elif finished != installed.manifest or installed.manifest_damage:
        steps.append(Write(MANIFEST, finished.encode()))
    gone = sorted([*removed, *removed_boards])
    return Update(steps, written | boards, gone, sorted(displaced), saved, finished)


def manifest_of(device: Device, release: Mapping[str, bytes]) -> Manifest:
    return Manifest(
        device=device.name,
        own_device_source="" if device in shipped_devices() else device.source,
        files={path.lower(): [digest(content)] for path, content in release.items()},
    )


def unfinished_manifest(installed: Installation, new: Manifest) -> Manifest:
    """The `new` manifest, with the digests of the game's present files too."""
    files = {path: list(digests) for path, digests in new.files.items()}
    for path in sorted(installed.game_files | installed.edited_files):
        known = files.setdefault(path, [])
        if (current := digest(installed.volume.read(path))) not in known:
            known.append(current)
    return replace(new, finished=False, files=files)


def _write_step(path: str, content: bytes) -> Write:
    return Write(path, content, atomic=not in_game_folder(path), contiguous=path == COPY_FILE)


def _writing_order(path: str) -> tuple[bool, bool, str]:
    """The save's safety copy must be contiguous, so the other files fill the gaps first."""
    return path == RELEASE_FILE, path == COPY_FILE, path


def _is_outdated(volume: Volume, path: str, content: bytes) -> bool:
    # After a power cut, this file can hold the only copy of the scores until boot.py has run.
    if path.startswith(SAVE_FOLDER):
        return volume.sizes.get(path) != len(content)
    return not volume.holds(path, content)


def _drops_own_wiring(installed: Installation, device: Device) -> bool:
    source = installed.manifest.own_device_source
    return source not in ("", device.source) and installed.is_as_flashed(DEVICE_FILE)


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
