"""Planning an update, in an order that is safe to interrupt after any step.

1. The manifest lists the old files and the new, so a second run takes both for the game's.
2. The guard switches the game off.
3. Files are removed and written.
4. The manifest lists only the new files, and the guard goes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fuss_firmware.drive import COPY_FILE, DEVICE_FILE, RELEASE_FILE, SAVE_FOLDER
from fuss_tools.boards.added import BoardChange
from fuss_tools.devices import Device, shipped_devices
from fuss_tools.flashing.drive_notes import SavedFiles
from fuss_tools.flashing.guard import GUARD, guard_program
from fuss_tools.flashing.installation import (
    Installation,
    board_file,
    conflicting_names,
    in_game_folder,
)
from fuss_tools.flashing.manifest import MANIFEST, Manifest, digest
from fuss_tools.flashing.steps import Remove, Step, WaitForGameToStop, Write, removal_steps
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
