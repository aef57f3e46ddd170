"""Boards that a person added. A state and a drive each keep their files in one folder."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fuss_firmware.game.replay import replay, restored
from fuss_firmware.saves.contents import Contents
from fuss_tools.boards.files import (
    board_path,
    estate_paths,
    read_board,
    shipped_boards,
    shipped_paths,
)
from fuss_tools.boards.keys import require_playable
from fuss_tools.boards.plan import Plan
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, did_you_mean, quoted, warn
from fuss_tools.files.paths import digest
from fuss_tools.files.reading import fold, plain_stem, read_source

MOST_ADDED_BOARDS = 20  # the handheld holds the list of boards in memory
_MAKE_ROOM = "`fuss board list` shows them, and `fuss board remove` makes room"


@dataclass(frozen=True)
class AddedBoard:
    file: str  # its name in the folder
    source: bytes
    plan: Plan | None
    fault: str = ""  # why there is no plan

    @property
    def key(self) -> str:
        return plain_stem(Path(self.file))


def stored_name(path: Path) -> str:
    """A name to keep the board's source under, the same for every file of that name."""
    stem = plain_stem(path).lower()
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem)  # by Windows
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", stem) and not reserved:
        return f"{stem}.toml"
    readable = re.sub(r"[^a-z0-9]+", "-", stem)[:24].strip("-") or "board"
    return f"{readable}-{digest(stem.encode(errors='replace'), 6)}.toml"


def read_new_boards(names: Sequence[str]) -> list[AddedBoard]:
    """The boards that --board names."""
    boards: dict[str, AddedBoard] = {}
    for name in names:
        path = board_path(name)
        if path in (shipped_paths() | estate_paths()).values():
            warn(f"{name} comes with the game, so it needs no adding")
            continue
        file = stored_name(path)
        plan = replace(read_board(path), key=Path(file).stem)  # as it will be when read back
        board = AddedBoard(file, read_source(path), plan)
        if boards.setdefault(file, board) != board:
            raise FussError(f"{name}: another --board file has the same name; rename one")
    return list(boards.values())


def boards_in(folder: Path) -> list[AddedBoard]:
    boards = []
    for path in sorted(folder.glob("[!.]*"), key=lambda path: path.name.lower()):
        if path.name.lower().endswith((".toml", ".toml.txt")) and path.is_file():
            try:
                plan, fault = read_board(path), ""
            except FussError as error:
                plan, fault = None, str(error)
            boards.append(AddedBoard(path.name, path.read_bytes(), plan, fault))
    return boards


def plans_of(boards: Sequence[AddedBoard]) -> list[Plan]:
    return [board.plan for board in boards if board.plan]


class BoardChange:
    """The planned result of adding and removing boards, checked before anything is written."""

    def __init__(
        self,
        before: Sequence[AddedBoard],
        new: Sequence[AddedBoard] = (),
        removing: Sequence[str] = (),
    ) -> None:
        self._new = {board.file for board in new}
        self.removed = list(dict.fromkeys(_find_added(before, name) for name in removing))
        self.written: list[AddedBoard] = []
        self.replaced: list[AddedBoard] = []
        after = {board.file.lower(): board for board in before if board not in self.removed}
        for board in new:
            old = after.get(board.file)
            if old is None or old.source != board.source:
                self.written.append(replace(board, file=old.file) if old else board)
                if old:
                    self.replaced.append(old)
                after[board.file] = self.written[-1]
        self.after = [after[file] for file in sorted(after)]
        count = len(plans_of(self.after))
        if count > max(MOST_ADDED_BOARDS, len(plans_of(before))):
            raise FussError(
                f"there is room for {MOST_ADDED_BOARDS} added boards, not {count}, so nothing was "
                f"changed; {_MAKE_ROOM}"
            )

    @property
    def dropped(self) -> list[AddedBoard]:
        """To be saved on the laptop before the change is made."""
        return self.replaced + self.removed

    def plans_for(self, device: Device) -> list[Plan]:
        """A new board that does not fit is refused. An older one is left out, and stays stored."""
        listed = {plan.identity: plan for plan in shipped_boards()}
        plans: list[Plan] = []
        for board in self.after:
            try:
                if board.plan is None:
                    raise FussError(board.fault)
                require_playable(board.plan, device)
                if len(plans) == MOST_ADDED_BOARDS:
                    raise FussError(f"there is room for {MOST_ADDED_BOARDS}; {_MAKE_ROOM}")
            except FussError as error:
                if board.file.lower() in self._new:
                    raise
                warn(f"the added board {board.file} is left out of the game: {error}")
                continue
            first = listed.setdefault(board.plan.identity, board.plan)
            if first is board.plan:
                plans.append(first)
            else:
                warn(f"{board.file} is the same board as {quoted(first.key)}, so it is listed once")
        return plans

    def consequences(self, save: bytes | None) -> Iterator[str]:
        """What becomes of scores and a waiting game. `save` is None if it is out of reach."""
        staying = {plan.identity for plan in (*shipped_boards(), *plans_of(self.after))}
        for board in self.dropped:
            if board.plan is None or board.plan.identity in staying:
                continue
            name = quoted(board.key)
            if board in self.replaced:
                yield f"{name} has changed, so it starts a new score table."
            yield f"Any scores on the old {name} stay in the save, and return if you add its copy."
            if save is None:
                yield "If a game is waiting on it, that game loses its board."
            elif has_waiting_game(save, board.plan):
                yield "The waiting game loses its board. To continue it, add the copy again first."


def has_waiting_game(save: bytes, plan: Plan) -> bool:
    contents = Contents(save)
    if contents.snapshot and contents.snapshot.startswith(plan.identity):
        with contextlib.suppress(ValueError):  # a damaged game, which cannot be continued anyway
            replay(restored(contents.snapshot, plan.board), contents.moves)
            return True
    return False


def _find_added(boards: Sequence[AddedBoard], name: str) -> AddedBoard:
    """By its name in the list, by the file that it was added from, or by its title."""
    folded, stored = fold(name), stored_name(Path(name))
    found = (
        [board for board in boards if folded in (fold(board.key), fold(board.file))]
        or [board for board in boards if board.file.lower() == stored]
        or [board for board in boards if board.plan and fold(board.plan.name) == folded]
    )
    if len(found) == 1:
        return found[0]
    if found:
        files = " or ".join(board.file for board in found)
        raise FussError(f"{quoted(name)} fits several boards; say {files}")
    if folded in shipped_paths():
        raise FussError(f"{quoted(name)} comes with the game, and cannot be removed")
    hint = did_you_mean(name, (board.key for board in boards)) or "; see `fuss board list`"
    raise FussError(f"no added board is called {quoted(name)}{hint}")
