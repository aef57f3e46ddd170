"""Finding and reading board files."""

from functools import cache
from pathlib import Path

from fuss_tools.boards.parser import BoardParser
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, quoted
from fuss_tools.paths import BOARDS
from fuss_tools.typed_files import fold, read_toml


def read_board(path: Path) -> Plan:
    return BoardParser(read_toml(path), path).plan()


def shipped_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BOARDS.glob("*.toml"))}


@cache
def shipped_boards() -> tuple[Plan, ...]:
    """The boards that come with the game: the two main ones, then from gentle to hard."""
    plans = map(read_board, shipped_paths().values())
    main = {"solo": -102, "duo": -101}
    return tuple(sorted(plans, key=lambda plan: main.get(plan.key, -(plan.win_rate or 0))))


def board_path(name: str, folder: Path = Path()) -> Path:
    """A name that ends in .toml is a path from `folder`. Any other is a shipped board."""
    if name.lower().endswith(".toml"):
        return folder / name
    shipped = shipped_paths()
    if fold(name) not in shipped:
        raise FussError(
            f"no board called {quoted(name)} comes with the game; "
            f"choose from {', '.join(shipped)}, or give a file that ends in .toml"
        )
    return shipped[fold(name)]


def find_board(name: str) -> Plan:
    """A board that comes with the game, by name, or a file that ends in .toml."""
    return read_board(board_path(name))
