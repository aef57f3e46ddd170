"""Puzzle files: records with no turns, and a `within`."""

import tomllib
from pathlib import Path

import tomli_w

from fuss_tools.errors import FussError, quoted
from fuss_tools.files.reading import Table, is_whole, key_problems, read_toml
from fuss_tools.puzzles.puzzle import MOST_TURNS, Puzzle
from fuss_tools.records.files import record_from, record_text
from fuss_tools.records.record import Record

LAST_ID = 255


def read_puzzle(path: Path) -> Puzzle:
    """Any fault is a `FussError` that names the place. The puzzle may still be unsound."""
    table = read_toml(path)
    try:
        required = "format", "board", "within", "turns"
        if problems := key_problems(str(path), table, required, ("setup", "id")):
            raise FussError("; ".join(problems))
        if table["turns"] != []:
            raise FussError('turns: a puzzle has none, and starts from its [setup]; write "[]"')
        within = _whole(table, "within", 1, MOST_TURNS)
        number = _whole(table, "id", 0, LAST_ID) if "id" in table else None
        record = record_from(table, path)
    except FussError as error:
        raise FussError(f"{path}: {error}") from error
    return Puzzle(record.plan, record.start, within, number)


def puzzle_text(puzzle: Puzzle) -> str:
    table = tomllib.loads(record_text(Record(puzzle.plan, puzzle.start)))
    return tomli_w.dumps({**table, "within": puzzle.within})


def _whole(table: Table, key: str, low: int, high: int) -> int:
    value = table[key]
    if not is_whole(value, low, high):
        raise FussError(f"{key}: must be a whole number from {low} to {high}, not {quoted(value)}")
    return value
