"""Planning an update, in an order that is safe to cut after any step.

1. The manifest claims the old files and the new, so a second run knows both for the game's.
2. The guard switches the game off.
3. Files are removed and written.
4. The manifest claims only the new files, and the guard goes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from fuss_firmware.drive import COPY_FILE, DEVICE_FILE, RELEASE_FILE, SAVE_FOLDER
from fuss_tools.boards.added import BoardChange
from fuss_tools.devices import Device, shipped_devices
from fuss_tools.flashing.guard import GUARD, guard_program
from fuss_tools.flashing.installation import Installation, board_place, in_game_folder, rivals
from fuss_tools.flashing.manifest import MANIFEST, Manifest, digest
from fuss_tools.flashing.saved_files import folder_for
from fuss_tools.flashing.steps import LetGameStop, Remove, Step, Write, clearing
from fuss_tools.flashing.volume import Volume, folders_above


@dataclass(frozen=True)
class Update:
    steps: list[Step]
    written: dict[str, bytes]
    removed: list[str]
    theirs: list[str]  # saved, and put back by an undo
    to_save: list[str]
    save_folder: Path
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
    written = {path: data for path, data in release.items() if not _is_done(volume, path, data)}
    boards = {board_place(board): board.source for board in change.written}
    removed_boards = list(map(board_place, change.removed))
    theirs = installed.in_the_way(wanted)
    touched = {
        path
        for path in installed.touched_files
        if path not in wanted or not volume.holds(path, wanted[path])
    }
    if _drops_own_wiring(installed, device):
        touched.add(DEVICE_FILE)
    removed = (installed.game_files | touched | theirs) - wanted.keys() - {GUARD}
    to_save = sorted({*theirs, *touched, *map(board_place, change.dropped)})
    save_folder = folder_for(volume, to_save)

    saved = installed.manifest.saved | dict.fromkeys(theirs, save_folder.name)
    finished = replace(manifest_of(device, release), saved=saved, readable=readable)
    blocking = rivals(wanted)[1]
    rival_folders = {f for f in volume.folders if blocking.intersection([f, *folders_above(f)])}
    needed_folders = {folder for path in wanted for folder in folders_above(path)}
    spare_folders = rival_folders | (installed.game_folders - needed_folders)
    steps: list[Step] = [*map(Remove, installed.litter)]
    steps += [Write(path, content) for path, content in boards.items()]
    steps += clearing(removed_boards)
    if written or removed or rival_folders or GUARD in volume:
        steps += [
            Write(MANIFEST, claiming_both(installed, finished).encode()),
            Write(GUARD, guard_program(device)),
            *[LetGameStop()] * bool(installed.release),
            # A stranger's boot.py must not run once its libraries have gone.
            *clearing(removed | ({"boot.py"} & theirs & written.keys()), spare_folders),
            *(
                Write(path, written[path], not in_game_folder(path), unbroken=path == COPY_FILE)
                for path in sorted(written, key=_writing_order)
            ),
            Write(MANIFEST, finished.encode()),
            Remove(GUARD),
        ]
    elif finished != installed.manifest or installed.manifest_damage:
        steps.append(Write(MANIFEST, finished.encode()))
    gone = sorted([*removed, *removed_boards])
    return Update(steps, written | boards, gone, sorted(theirs), to_save, save_folder, finished)


def manifest_of(device: Device, release: Mapping[str, bytes]) -> Manifest:
    return Manifest(
        device=device.name,
        own_device_source="" if device in shipped_devices() else device.source,
        files={path.lower(): [digest(content)] for path, content in release.items()},
    )


def claiming_both(installed: Installation, new: Manifest) -> Manifest:
    files = {path: list(digests) for path, digests in new.files.items()}
    for path in sorted(installed.game_files | installed.touched_files):
        known = files.setdefault(path, [])
        if (current := digest(installed.volume.read(path))) not in known:
            known.append(current)
    return replace(new, finished=False, files=files)


def _writing_order(path: str) -> tuple[bool, bool, str]:
    """The copy's margins guard other files only if it is in one piece, so they fill gaps first."""
    return path == RELEASE_FILE, path == COPY_FILE, path


def _is_done(volume: Volume, path: str, content: bytes) -> bool:
    # After a power cut, this file can hold the only copy of the scores until boot.py has run.
    if path.startswith(SAVE_FOLDER):
        return volume.sizes.get(path) == len(content)
    return volume.holds(path, content)


def _drops_own_wiring(installed: Installation, device: Device) -> bool:
    source = installed.manifest.own_device_source
    return source not in ("", device.source) and installed.is_as_flashed(DEVICE_FILE)
