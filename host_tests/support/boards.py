"""Boards for tests."""

from pathlib import Path

from fuss_tools.boards.files import BoardParser, read_board

CASES = Path(__file__).parents[1] / "engine" / "cases"
KITE = read_board(CASES / "boards" / "kite.toml")
KITE_DUO = read_board(CASES / "boards" / "kite-duo.toml")
RING = read_board(CASES / "boards" / "ring.toml")


def plan_of(table):
    return BoardParser(table, Path("test.toml")).plan()


def grid(columns, rows, name="Grid"):
    names = [[f"s{x}-{y}" for x in range(columns)] for y in range(rows)]
    return {
        "format": 1,
        "name": name,
        "players": 1,
        "start": names[-1][-1],
        "entry": names[0][0],
        "ufo": [-1, 0],
        "red": [space for row in names for space in row][1::3][:10],
        "streets": [*names, *map(list, zip(*names, strict=True))],
        "spaces": {space: [x, y] for y, row in enumerate(names) for x, space in enumerate(row)},
    }
