"""The simulator's state folder: its flash sector, and the boards added to it."""

from contextlib import AbstractContextManager
from pathlib import Path

from fuss_firmware.saves.contents import Contents
from fuss_tools.boards.added import AddedBoard, BoardChange, boards_in
from fuss_tools.errors import FussError, say, warn
from fuss_tools.files.paths import STATE_BOARDS, STATE_SAVE, data_folder, dated_name
from fuss_tools.files.reading import read_bytes
from fuss_tools.files.safe_writing import locked, write_whole
from fuss_tools.saves.reading import BLANK_SAVE, SAVE_SIZE, check_size


class State:
    """Files are replaced whole, so reading needs no lock. Whoever writes holds `locked`."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder or data_folder()
        self.name = f"the simulator ({self.folder})"
        self.save_path = self.folder / STATE_SAVE
        self._boards = self.folder / STATE_BOARDS
        if self.folder.exists() and not self.folder.is_dir():
            raise FussError(f"{self.folder}: a state is a folder, and this is a file")

    def locked(self, command: str) -> AbstractContextManager[None]:
        """`command` is how a second run is told who holds the state."""
        return locked(self.folder, command)

    def read_raw(self) -> bytes:
        """Even what is too damaged for `read_save`."""
        return self.save_path.read_bytes() if self.save_path.exists() else BLANK_SAVE

    def read_save(self) -> bytes:
        if self.save_path.exists():
            sector = read_bytes(self.save_path, SAVE_SIZE, "a FUSS save")
            check_size(sector, str(self.save_path))
            return sector
        return BLANK_SAVE

    def read_save_to_play(self) -> bytes:
        """The firmware starts afresh over what it cannot read, so a copy of that is kept."""
        sector = self.read_save()
        if sector != BLANK_SAVE and Contents(sector).format is None:
            copy = keep_replaced_save(sector, self.folder)
            warn(f"{self.save_path} is damaged or is no FUSS save. A copy is kept as {copy}")
        return sector

    def write_save(self, sector: bytes) -> None:
        write_whole(self.save_path, sector)

    def added_boards(self) -> list[AddedBoard]:
        return boards_in(self._boards)

    def change_boards(self, change: BoardChange) -> None:
        for board in change.dropped:
            copy = self.folder / "saved-files" / dated_name(board.source) / board.file
            write_whole(copy, board.source)
            say(f"Saved a copy of {board.file} as {copy}")
        for board in change.written:
            write_whole(self._boards / board.file, board.source)
        for board in change.removed:
            (self._boards / board.file).unlink()
        for line in change.consequences(self.read_raw()):
            say(line)


def copy_path(sector: bytes, folder: Path) -> Path:
    return folder / "replaced-saves" / f"{dated_name(sector)}.bin"


def keep_replaced_save(sector: bytes, folder: Path) -> Path:
    copy = copy_path(sector, folder)
    write_whole(copy, sector)
    return copy
