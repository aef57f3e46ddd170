"""Record files."""

import os
from pathlib import Path

import tomli_w

from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.rules import Position
from fuss_tools.boards.files import estate_keys, named_path, plan_in, read_board, shipped_paths
from fuss_tools.boards.plan import Plan
from fuss_tools.boards.writing import board_table
from fuss_tools.errors import FussError, errors_prefixed, quoted, warn
from fuss_tools.files.paths import ESTATES
from fuss_tools.files.reading import FORMAT, Table, key_problems, read_toml
from fuss_tools.records.record import Record, read_turn, turn_text
from fuss_tools.records.setup import SETUP_KEYS, describe, read_setup

_REQUIRED = "format", "board", "turns"


def read_record(path: str | os.PathLike[str]) -> Record:
    """A record whose every turn is legal. Any fault is a `FussError` that names the place."""
    path = Path(path)
    table = read_toml(path)
    with errors_prefixed(path):
        optional = "setup", "within", "id", *estate_keys()  # puzzles and estates are records too
        for key in [key for key in SETUP_KEYS if key in table]:
            warn(f"{path}: {quoted(key)} has no effect here; put it under [setup]")
            del table[key]
        if isinstance(setup := table.get("setup"), dict):
            for key in [key for key in optional if key in setup]:
                warn(f"{path}: {quoted(key)} has no effect under [setup]; move it above that line")
                del setup[key]
        if problems := key_problems(str(path), table, _REQUIRED, optional):
            raise FussError("; ".join(problems))
        return record_from(table, path)


def record_from(table: Table, path: Path) -> Record:
    plan = plan_in(table, path)
    setup = table.get("setup", {})
    is_puzzle = "within" in table  # it has no clock
    if isinstance(table["board"], str) and isinstance(setup, dict) and not is_puzzle:
        setup = _estate_rules(named_path(table["board"], path)) | setup
    record = Record(plan, read_setup(plan, setup, str(path)))
    if not isinstance(table["turns"], list):
        raise FussError(f"turns: must be a list of turns in quotes, not {quoted(table['turns'])}")
    position = record.start.copy()
    for number, text in enumerate(table["turns"], 1):
        with errors_prefixed(f"turn {number}"):
            record.turns.append(read_turn(plan, position, text))
        record.turns[-1].play(position)
    return record


def house_rules_in(path: Path) -> HouseRules:
    """An estate's file, or any other record, has rules of its own. A board's has the book's."""
    return read_record(path).start.house_rules if "turns" in read_toml(path) else BOOK_RULES


def usual_start(plan: Plan) -> Position:
    """A new game's position, under an estate's own rules."""
    house_rules = house_rules_in(_estate_path(plan)) if plan.estate else BOOK_RULES
    return Position(plan.board, house_rules=house_rules)


def _estate_rules(path: Path) -> Table:
    """The keys that a record on this file inherits. A plain board has none."""
    match read_toml(path):
        case {"board": _, "setup": dict(setup)}:
            return {key: setup[key] for key in ("dawn", "resting") if key in setup}
    return {}


def _estate_path(plan: Plan) -> Path:
    return ESTATES / f"{plan.key}.toml"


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
    setup = {k: v for k, v in describe(plan, record.start).items() if v != usual.get(k)}
    if plan.estate and "dawn" in setup and "resting" in _estate_rules(_estate_path(plan)):
        setup.setdefault("resting", [])  # or the estate's would apply
    if setup:
        table["setup"] = setup
    return tomli_w.dumps(table)
