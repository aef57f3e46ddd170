"""A record's [setup] table, to and from a position."""

from collections.abc import Callable, Iterator
from typing import Any

from fuss_engine import rules
from fuss_engine.house_rules import LATEST_DAWN
from fuss_engine.rules import Position
from fuss_tools.boards.plan import UFO, Plan
from fuss_tools.errors import FussError, errors_prefixed, quoted
from fuss_tools.files.reading import Table, fold, is_whole, key_problems, not_a_number
from fuss_tools.records.record import COLOURS, read_colour, read_space

_PAIR_ONLY = ("first", "panic", "chasing")


def read_setup(plan: Plan, table: object, source: str) -> Position:
    if not isinstance(table, dict):
        raise FussError(f"setup: must be a [setup] table, not {quoted(table)}")
    key_problems(f"{source}: setup", table, (), SETUP_KEYS)
    position = Position(plan.board)
    for key in SETUP_KEYS:
        if key in table:
            with errors_prefixed(f"setup.{key}"):
                _read_key(plan, position, key, table[key])
    return position


def _read_key(plan: Plan, position: Position, key: str, value: object) -> None:
    if key in _PAIR_ONLY and plan.players == 1:
        raise FussError("this is for two players, and the board is for one")
    match key:
        case "players":
            if not isinstance(value, list) or len(value) != plan.players:
                raise FussError(f"must list one space for each of {plan.players} player(s)")
            position.players[:] = bytes(read_space(plan, name) for name in value)
        case "aliens":
            for colour, name in _entries(value, '{ red = "west" }'):
                alien = read_colour(position, colour)
                if fold(str(name)) != UFO:
                    position.aliens[alien] = read_space(plan, name)
        case "levels":
            _read_levels(plan, position, value)
        case "first":
            position.mover = _whole(value, 1, 2) - 1
        case "panic":
            position.panic = _whole(value, 0, rules.MOST_PANIC)
        case "chasing":
            _read_chasing(position, value)
        case _:
            setting = _HOUSE_RULE_VALIDATORS[key](position, value)
            position.house_rules = position.house_rules.but(**{key: setting})


def describe(plan: Plan, position: Position) -> Table:
    """Every key of a [setup] that leads to `position`."""
    table: Table = {
        "players": [plan.names[space] for space in position.players],
        "aliens": dict(zip(COLOURS, map(plan.space_name, position.aliens), strict=False)),
        "levels": dict(zip(plan.names, position.levels, strict=False)),
        **vars(position.house_rules),
        "dawn": position.turns_left(),
        "resting": [colour for alien, colour in enumerate(COLOURS) if position.is_resting(alien)],
    }
    for rule in ("dawn", "resting"):
        if not getattr(position.house_rules, rule):
            del table[rule]
    if plan.players == 2:
        table["first"] = position.mover + 1
        table["panic"] = position.panic
        table["chasing"] = {c: p + 1 for c, p in zip(COLOURS, position.chasing, strict=True)}
    return table


def as_start(position: Position) -> Position:
    """A copy that counts its turns from here, as one from a [setup] does."""
    start = position.copy()
    if start.house_rules.dawn:
        start.house_rules = start.house_rules.but(dawn=start.turns_left())
    start.turns = 0
    return start


def _whole(value: object, low: int, high: int, what: str = "it") -> int:
    if not is_whole(value, low, high):
        raise FussError(
            f"{what} must be a whole number from {low} to {high}, {not_a_number(value)}"
        )
    return value


def _entries(value: object, example: str) -> Iterator[tuple[str, object]]:
    if not isinstance(value, dict):
        raise FussError(f"must be a table such as {example}, not {quoted(value)}")
    seen = set()
    for key, item in value.items():
        if fold(key) in seen:
            raise FussError(f"{quoted(key)} is given twice")
        seen.add(fold(key))
        yield key, item


def _read_levels(plan: Plan, position: Position, value: object) -> None:
    for name, level in _entries(value, "{ west = 1 }"):
        space = read_space(plan, name)
        if space >= plan.reds:
            raise FussError(f"{quoted(name)} is not a red space, so it has no level")
        position.levels[space] = _whole(level, 0, rules.TOP_LEVEL, f"the level of {quoted(name)}")
    if position.houses_awake() == plan.reds:
        raise FussError("every red space is at level 2 or more, so the game is already won")


def _read_chasing(position: Position, value: object) -> None:
    missing = list(COLOURS)
    for colour, player in _entries(value, "{ red = 1, blue = 2 }"):
        position.chasing[read_colour(position, colour)] = _whole(player, 1, 2, colour) - 1
        missing.remove(fold(colour))
    if missing:
        raise FussError(f"must name all six aliens, and lacks {', '.join(missing)}")
    if len(set(position.chasing)) == 1:
        raise FussError("each player needs at least one alien")


def _boolean(_position: Position, value: object) -> bool:
    if not isinstance(value, bool):
        raise FussError(f"must be true or false, not {quoted(value)}")
    return value


def _dawn(_position: Position, value: object) -> int:
    return _whole(value, 1, LATEST_DAWN)


def _resting(position: Position, value: object) -> int:
    if not isinstance(value, list) or not all(isinstance(colour, str) for colour in value):
        raise FussError(f'must be a list of colours such as ["blue"], not {quoted(value)}')
    resting: list[int] = []
    for colour in value:
        alien = read_colour(position, colour)
        if alien in resting:
            raise FussError(f"{quoted(colour)} is given twice")
        if position.aliens[alien] != position.board.ufo:
            raise FussError(f"{COLOURS[alien]} rests in the UFO, so setup.aliens cannot move it")
        resting.append(alien)
    for player in range(len(position.players)):
        if set(position.chasers(player)) <= set(resting):
            who = f"player {player + 1}" if len(position.players) == 2 else "the player"
            raise FussError(f"{who} needs an alien that does not rest")
    return sum(1 << alien for alien in resting)


# One for each field of `HouseRules`. They run last, so they see the rest of the position.
_HOUSE_RULE_VALIDATORS: dict[str, Callable[[Position, object], Any]] = {
    "dash": _boolean,
    "dawn": _dawn,
    "resting": _resting,
}
SETUP_KEYS = ("players", "aliens", "levels", *_PAIR_ONLY, *_HOUSE_RULE_VALIDATORS)
