"""A whole release for one device."""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

from fuss_firmware import VERSION, drive
from fuss_firmware.saves import log, safety_copy
from fuss_tools.art import font
from fuss_tools.boards.added import MOST_ADDED_BOARDS
from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.keys import require_playable
from fuss_tools.boards.plan import Plan
from fuss_tools.build.boards import board_files
from fuss_tools.build.lessons import lesson_file, lessons
from fuss_tools.build.modules import (
    LIBRARIES,
    library_files,
    looks_up_names,
    panel_row,
    readable_library_files,
    shrunk_modules,
)
from fuss_tools.build.names import names_file
from fuss_tools.build.pictures import art_file
from fuss_tools.build.racer import racer_file
from fuss_tools.build.texts import text_file
from fuss_tools.build.tour import tour_file, tour_streets
from fuss_tools.devices import Device, Screen
from fuss_tools.errors import FussError
from fuss_tools.files.paths import FIRMWARE_ROOT, digest
from fuss_tools.puzzles.shipped import TABLES

# A built-in display needs none of these, and the Picopad's drive needs the room.
_FOR_A_WIRED_PANEL = (
    drive.PANEL_FILE,
    "lib/fuss_firmware/hardware/panel.",
    "lib/fuss_firmware/hardware/missing_panel.",
    "lib/fuss_firmware/screens/tuning.",
)
_CLUSTER = 1024
_FOLDER_ENTRY, _LETTERS_IN_AN_ENTRY = 32, 13  # of a long name on FAT


def build_release(
    device: Device,
    added: Sequence[Plan] = (),
    mpy_cross: Path | None = None,
    readable: bool = False,
) -> dict[str, bytes]:
    """The content of every file on the drive, by its path there.

    A `readable` one has our modules as they are in the repository, so it takes no `mpy_cross`.
    """
    if len(added) > MOST_ADDED_BOARDS:
        raise FussError(f"a handheld takes {MOST_ADDED_BOARDS} added boards, not {len(added)}")
    for plan in added:
        require_playable(plan, device)
    plans: dict[bytes, Plan] = {}
    for plan in (*shipped_boards(), *added):
        plans.setdefault(plan.identity, plan)
    files = {
        **{name: (FIRMWARE_ROOT / name).read_bytes() for name in ("code.py", "boot.py")},
        drive.DEVICE_FILE: device.source.encode(),
        **(readable_library_files() if readable else library_files(device.screen, mpy_cross)),
        drive.PANEL_FILE: json.dumps(panel_row(device)).encode(),
        drive.ART_FILE: art_file(device.screen).content,
        drive.TEXTS_FILE: text_file(device.screen).content,
        drive.LESSONS_FILE: lesson_file(device.screen).content,
        drive.TOUR_FILE: tour_file(device.screen),
        drive.RACER_FILE: racer_file(),
        drive.PUZZLES_FILE: TABLES.read_bytes(),
        **board_files_for(list(plans.values()), device.screen),
        drive.GAME_FOLDER + "licences.txt": drive_licences(),
        drive.COPY_FILE: log.ERASED * safety_copy.FILE_SIZE,
    }
    if not (device.panel_pins or readable):
        files = {path: files[path] for path in files if not path.startswith(_FOR_A_WIRED_PANEL)}
    if readable or looks_up_names(shrunk_modules(device.screen)):
        files[drive.NAMES_FILE] = names_file(device.screen, readable)
    files[drive.RELEASE_FILE] = (
        f"FUSS {VERSION}\n{' '.join(device.name.split())}\n{release_checksum(files)}\n".encode()
    )
    return files


def release_checksum(files: Mapping[str, bytes]) -> str:
    """Of all but the release file, which holds it. It also shows whether a build was edited."""
    return digest(repr(sorted(files.items())).encode())


def size_on_drive(files: dict[str, bytes]) -> int:
    """In whole clusters, for the files and for the folders' lists of names."""
    paths = {path for name in map(PurePosixPath, files) for path in (name, *name.parents[:-1])}
    entries = Counter({path.parent: 2 for path in paths})  # each folder's . and ..
    for path in paths:
        entries[path.parent] += 1 + math.ceil(len(path.name) / _LETTERS_IN_AN_ENTRY)
    sizes = [*map(len, files.values()), *(_FOLDER_ENTRY * count for count in entries.values())]
    return _CLUSTER * sum(math.ceil(size / _CLUSTER) for size in sizes)


def board_files_for(plans: Sequence[Plan], screen: Screen) -> dict[str, bytes]:
    return board_files(plans, [lesson.record.plan for lesson in lessons()], tour_streets(), screen)


@cache
def drive_licences() -> bytes:
    fonts = (Path(font.__file__).parent / "fonts" / "LICENSE.txt").read_text(encoding="utf-8")
    parts = {name: distribution(name).read_text("licenses/LICENSE") for name in LIBRARIES.values()}
    parts["The fonts"] = fonts
    return "\n\n".join(f"== {name} ==\n\n{text}" for name, text in parts.items()).encode()
