"""Finding and reading board files."""

from functools import cache
from pathlib import Path

from fuss_tools.boards.parser import BoardParser
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, quoted
from fuss_tools.files.inputs import is_file, lookalike_hint
from fuss_tools.files.paths import BOARDS
from fuss_tools.files.reading import fold, read_toml


def read_board(path: Path) -> Plan:
    return BoardParser(read_toml(path), path).plan()


def shipped_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BOARDS.glob("*.toml"))}


@cache
def shipped_boards() -> tuple[Plan, ...]:
    """The boards that come with the game: the two main ones, then from gentle to hard."""
    plans = map(read_board, shipped_paths().values())
    return tuple(sorted(plans, key=lambda p: (p.key != "solo", p.key != "duo", -(p.win_rate or 0))))


def board_path(name: str, folder: Path = Path()) -> Path:
    """The shipped board of that name, or else a file, by its path from `folder`."""
    shipped, path = shipped_paths(), folder / name
    if fold(name) in shipped:
        return shipped[fold(name)]
    if name.lower().endswith(".toml") or is_file(path):
        return path
    hint = lookalike_hint(path) or f"; choose from {', '.join(shipped)}, or give a board's file"
    raise FussError(f"there is no file and no board called {quoted(name)}{hint}")


def find_board(name: str) -> Plan:
    """A board that comes with the game, by name, or a board's file."""
    return read_board(board_path(name))
