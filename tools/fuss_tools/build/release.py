"""A whole release for one device."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from fuss_firmware import VERSION
from fuss_firmware.drive import RELEASE_FILE
from fuss_firmware.saves import log
from fuss_tools.art import font, scenery, sprites
from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.handheld import require_playable
from fuss_tools.boards.plan import Plan
from fuss_tools.build.boards import board_files, lesson_files
from fuss_tools.build.modules import library_files
from fuss_tools.build.packing import picture
from fuss_tools.build.texts import text_files
from fuss_tools.devices import Device, Screen
from fuss_tools.errors import FussError
from fuss_tools.paths import FIRMWARE_ROOT

_CLUSTER = 1024
MOST_ADDED_BOARDS = 20  # the list of boards is held in memory


def build_release(
    device: Device, added: Sequence[Plan] = (), mpy_cross: Path | None = None
) -> dict[str, bytes]:
    """The content of every file on the drive, by its path there."""
    if len(added) > MOST_ADDED_BOARDS:
        raise FussError(f"a handheld takes {MOST_ADDED_BOARDS} added boards, not {len(added)}")
    for plan in added:
        require_playable(plan, device)
    plans: dict[bytes, Plan] = {}
    for plan in (*shipped_boards(), *added):
        plans.setdefault(plan.identity, plan)
    files = {
        **{name: (FIRMWARE_ROOT / name).read_bytes() for name in ("code.py", "boot.py")},
        "fuss_device.py": device.source.encode(),
        **library_files(mpy_cross),
        **_screen_files(device.screen),
        **board_files(list(plans.values()), device.screen),
        log.COPY_FILE: log.ERASED * log.COPY_FILE_SIZE,
    }
    digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
    files[RELEASE_FILE] = f"FUSS {VERSION}\n{' '.join(device.name.split())}\n{digest}\n".encode()
    return files


def size_on_drive(files: dict[str, bytes]) -> int:
    """In whole clusters, with one more for each folder and for each further 8 files in it."""
    folders = Counter(str(parent) for name in files for parent in PurePosixPath(name).parents[:1])
    clusters = sum(-(-len(content) // _CLUSTER) for content in files.values())
    return _CLUSTER * (clusters + sum(1 + count // 8 for count in folders.values()))


@cache
def _screen_files(screen: Screen) -> dict[str, bytes]:
    mono = screen.mono
    sheets = {
        **sprites.sprite_sheets(mono),
        "font": sprites.Sheet(font.glyph_sheet(mono), font.glyph_size(mono)),
        "logo": sprites.sheet([scenery.logo(mono)]),
        "sky": scenery.sky(mono),
        "skyline": scenery.skyline(mono),
    }
    art = {f"fuss/art/{name}.bin": picture(s.image, s.tile_size) for name, s in sheets.items()}
    licence = Path(font.__file__).parent / "fonts" / "LICENSE.txt"
    return {
        **art,
        "fuss/art/font-licence.txt": licence.read_bytes(),
        **text_files(screen),
        **lesson_files(screen),
    }
