"""The simulator's memory between runs: its flash sector, and the boards added to it."""

from pathlib import Path

from fuss_tools.boards.added import stored_name
from fuss_tools.boards.files import read_board
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, warn
from fuss_tools.paths import data_folder, write_whole
from fuss_tools.saves import BLANK_SAVE, check_size


class State:
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder or data_folder()
        self.save_path = self.folder / "nvm.bin"
        self._boards = self.folder / "boards"
        if self.folder.exists() and not self.folder.is_dir():
            raise FussError(f"{self.folder}: a state is a folder, and this is a file")

    def read_save(self) -> bytes:
        if not self.save_path.exists():
            return BLANK_SAVE
        sector = self.save_path.read_bytes()
        check_size(sector, str(self.save_path))
        return sector

    def write_save(self, sector: bytes) -> None:
        write_whole(self.save_path, sector)

    def add_board(self, path: Path) -> None:
        write_whole(self._boards / stored_name(path), path.read_bytes())

    def added_boards(self) -> list[Plan]:
        plans = []
        for path in sorted(self._boards.glob("[!.]*.toml")):
            try:
                plans.append(read_board(path))
            except FussError as error:
                warn(f"an added board is left out: {error}")
        return plans
