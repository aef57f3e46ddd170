"""Boards of the player's own. Their sources stay on the drive, so any computer can update it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fuss_tools.boards.added import stored_name
from fuss_tools.boards.files import read_board
from fuss_tools.boards.handheld import require_playable
from fuss_tools.boards.plan import Plan
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, warn
from fuss_tools.flashing.installation import BOARDS_FOLDER, Installation
from fuss_tools.typed_files import read_text


@dataclass(frozen=True)
class NewBoard:
    place: str  # on the drive
    source: bytes
    plan: Plan


def read_new_boards(files: Sequence[Path]) -> list[NewBoard]:
    boards: dict[str, NewBoard] = {}
    for file in files:
        name = stored_name(file)
        # The key is the stored name, as it will be when the next update reads the board back.
        plan = replace(read_board(file), key=Path(name).stem)
        board = NewBoard(BOARDS_FOLDER + name, read_text(file).encode(), plan)
        if boards.setdefault(name.lower(), board) != board:
            raise FussError(f"{file}: another --board file has the same name; rename one")
    return list(boards.values())


def kept_boards(installed: Installation, device: Device | None = None) -> dict[str, Plan]:
    """One that was spoilt on the drive is left there, and does not hold up the update."""
    plans = {}
    for path in installed.added_boards:
        try:
            plan = read_board(installed.volume.root / installed.volume.spelling(path))
            if device:
                require_playable(plan, device)
        except FussError as error:
            warn(f"{path} is left out of the game until it is corrected or deleted: {error}")
        else:
            plans[path] = plan
    return plans


def all_boards(kept: dict[str, Plan], new: Sequence[NewBoard]) -> list[Plan]:
    plans = kept | {board.place.lower(): board.plan for board in new}
    return [plans[path] for path in sorted(plans)]
