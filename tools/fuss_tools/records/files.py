"""Record files."""

import os
from pathlib import Path

import tomli_w

from fuss_engine.rules import Position
from fuss_tools.boards.files import estate_keys, plan_in, read_board, shipped_paths
from fuss_tools.boards.writing import board_table
from fuss_tools.errors import FussError, errors_prefixed, quoted
from fuss_tools.files.reading import FORMAT, Table, key_problems, read_toml
from fuss_tools.records.record import Record, read_turn, turn_text
from fuss_tools.records.setup import describe, read_setup


def read_record(path: str | os.PathLike[str]) -> Record:
    """A record whose every turn is legal. Any fault is a `FussError` that names the place."""
    path = Path(path)
    table = read_toml(path)
    with errors_prefixed(path):
        optional = "setup", "within", "id", *estate_keys()  # puzzles and estates are records too
        if problems := key_problems(str(path), table, ("format", "board", "turns"), optional):
            raise FussError("; ".join(problems))
        return record_from(table, path)


def record_from(table: Table, path: Path) -> Record:
    plan = plan_in(table, path)
    record = Record(plan, read_setup(plan, table.get("setup", {}), str(path)))
    if not isinstance(table["turns"], list):
        raise FussError(f"turns: must be a list of turns in quotes, not {quoted(table['turns'])}")
    position = record.start.copy()
    for number, text in enumerate(table["turns"], 1):
        with errors_prefixed(f"turn {number}"):
            record.turns.append(read_turn(plan, position, text))
        record.turns[-1].play(position)
    return record


def record_text(record: Record) -> str:
    """One file that replays anywhere: a board that does not come with the game goes inside it."""
    plan = record.plan
    shipped = shipped_paths().get(plan.key)
    is_shipped = shipped is not None and read_board(shipped).identity == plan.identity
    table: Table = {
        "format": FORMAT,
        "board": plan.key if is_shipped or plan.estate else board_table(plan),
        "turns": [turn_text(plan, turn) for turn in record.turns],
    }
    usual = describe(plan, Position(plan.board))
    if setup := {k: v for k, v in describe(plan, record.start).items() if v != usual.get(k)}:
        table["setup"] = setup
    return tomli_w.dumps(table)
