"""Finding and reading board files. The parser finds every fault rather than the first."""

import itertools
import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from fuss_tools.boards.medals import NAMES, Medals, winning_scores
from fuss_tools.boards.plan import SCENERY, UFO, Patch, Plan, Point
from fuss_tools.boards.writing import board_table
from fuss_tools.errors import FussError, did_you_mean, errors_prefixed, quoted
from fuss_tools.files.languages import languages
from fuss_tools.files.paths import BOARDS, ESTATES
from fuss_tools.files.reading import (
    Table,
    fold,
    is_file,
    is_whole,
    key_problems,
    lookalike_hint,
    not_a_number,
    plain_stem,
    read_toml,
)

MOST_SPACES = 64
MOST_REDS = 10
_REQUIRED = ("format", "name", "players", "start", "entry", "ufo", "red", "streets", "spaces")
_OPTIONAL = ("win_rate", "medals", "scenery")
_MOST_PATCHES = 20
_MOST_LISTED = 100


def read_board(path: Path) -> Plan:
    table = read_toml(path)
    if _names_a_board(table):
        raise FussError(f"{path}: this is a record or an estate, and a board's own file is needed")
    return BoardParser(table, path).plan()


def board_parser(path: Path) -> "BoardParser":
    """For a board's file, or for the board that an estate or a record is played on."""
    table = read_toml(path)
    if not _names_a_board(table):
        return BoardParser(table, path)
    with errors_prefixed(path):
        return _with_changes(_named_board(table, path, read_board), table, path)


def plan_in(table: Table, path: Path) -> Plan:
    """The board of a record, a puzzle or an estate, with whatever that changes of it."""
    plan = _named_board(table, path, lambda named: board_parser(named).plan())
    if table.keys().isdisjoint(estate_keys()):
        return plan
    parser = _with_changes(plan, table, path)
    if parser.problems:
        raise FussError("; ".join(parser.problems[:_MOST_LISTED]))
    return parser.plan()


def estate_keys() -> list[str]:
    """Those of a board that an estate may have too, in their place."""
    return ["red", "start", "medals", "name", *(f"name_{each.code}" for each in languages())]


def _names_a_board(table: Table) -> bool:
    return "board" in table and "spaces" not in table


def _named_board(table: Table, path: Path, read: Callable[[Path], Plan]) -> Plan:
    with errors_prefixed("board"):
        match table["board"]:
            case dict(inline):
                return BoardParser(inline, path).plan()
            case str(name):
                return read(named_path(name, path))
            case other:
                raise FussError(f"must be a board's name or file in quotes, not {quoted(other)}")


def named_path(name: str, record: Path) -> Path:
    """The file that a record's `board` names. The record may have been written on Windows."""
    return board_path(name.strip().replace("\\", "/"), record.parent)


def _with_changes(plan: Plan, table: Table, path: Path) -> "BoardParser":
    changes = {key: table[key] for key in estate_keys() if key in table}
    estate = table.get("id", 0) if path.resolve().parent == ESTATES.resolve() else 0
    return BoardParser(board_table(plan) | changes, path, estate)


@cache
def street_plans() -> tuple[Plan, ...]:
    """Those that the estates of the tour share."""
    return tuple(map(read_board, sorted((ESTATES / "plans").glob("*.toml"))))


@cache
def estate_paths() -> dict[str, Path]:
    return {path.stem: path for path in ESTATES.glob("estate-*.toml")}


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
    if found := shipped.get(fold(name)) or estate_paths().get(fold(name)):
        return found
    if name.lower().endswith(".toml") or is_file(path):
        return path
    choices = f"{', '.join(shipped)}, estate-1 to estate-{len(estate_paths())}"
    hint = lookalike_hint(path) or f"; choose from {choices}, or give a board's file"
    raise FussError(f"there is no file and no board called {quoted(name)}{hint}")


def find_board(name: str) -> Plan:
    """A board or an estate that comes with the game, by name, or the file of one."""
    return board_parser(board_path(name)).plan()


class BoardParser:
    def __init__(self, table: Table, path: Path, estate: int = 0) -> None:
        self._table, self._path, self._estate = table, path, estate
        self._name_keys = {f"name_{language.code}": language for language in languages()}
        self._problems = key_problems(str(path), table, _REQUIRED, (*_OPTIONAL, *self._name_keys))
        self._declared: set[str] = set()
        self._check_details()
        self._points = self._read_spaces()
        self._reds = self._read_reds()
        self._medals = self._read_medals()
        self._streets = self._read_streets()
        self._scenery = tuple(self._read_scenery())
        self._start, self._entry = self._read_place("start"), self._read_place("entry")
        self._check_directions()
        self._check_reach()

    @property
    def problems(self) -> list[str]:
        """Each fault once, with its key, its cause and a way to mend it."""
        return list(dict.fromkeys(self._problems))

    def plan(self) -> Plan:
        if self._problems:
            raise FussError("\n".join(f"{self._path}: {p}" for p in self.problems[:_MOST_LISTED]))
        return self.partial_plan()

    def partial_plan(self) -> Plan:
        """As much of the board as could be read. Its geometry can be checked, but not played."""
        names = sorted(self._points, key=lambda name: (name not in self._reds, name))
        number = {name: index for index, name in enumerate(names)}
        pairs = ((number[a], number[b]) for a, b in self._streets)
        ufo = self._table.get("ufo")
        return Plan(
            name=self._table.get("name", ""),
            players=self._table.get("players", 1),
            names=tuple(names),
            points=tuple(self._points[name] for name in names),
            reds=len(self._reds),
            streets=tuple(sorted((min(pair), max(pair)) for pair in pairs)),
            start=number.get(self._start or "", 0),
            entry=number.get(self._entry or "", 0),
            ufo=_point(ufo, None, None) or (0, 0),
            key=plain_stem(self._path),
            translations=tuple(self._translations()),
            win_rate=self._table.get("win_rate"),
            stated_medals=self._medals,
            scenery=self._scenery,
            estate=self._estate,
        )

    def _translations(self) -> Iterator[tuple[str, str]]:
        """A language's own file may name the shipped boards, so that adding it is one file."""
        for key, language in self._name_keys.items():
            shipped = language.boards if self._path.parent in (BOARDS, ESTATES) else {}
            if name := self._table.get(key) or shipped.get(self._path.stem):
                yield language.code, name

    def _add_problem(self, key: str, cause: str) -> None:
        self._problems.append(f"{key}: {cause}")

    def _check_details(self) -> None:
        for key, value in self._table.items():
            if key in ("name", *self._name_keys) and not isinstance(value, str):
                self._add_problem(key, f"must be text in quotes, not {quoted(value)}")
            elif key == "players" and not is_whole(value, 1, 2):
                self._add_problem(key, f"must be 1 or 2, {not_a_number(value)}")
            elif key == "win_rate" and not is_whole(value, 0, 100):
                self._add_problem(key, f"must be a whole percentage, {not_a_number(value)}")
            elif key == "ufo" and not _point(value, None, None):
                self._add_problem(key, f"must be [x, y] in whole numbers, not {quoted(value)}")

    def _read_spaces(self) -> dict[str, Point]:
        spaces = self._table.get("spaces")
        if not isinstance(spaces, dict):
            if spaces is not None:
                self._add_problem("spaces", "must be a [spaces] table of name = [x, y] lines")
            return {}
        if not 2 <= len(spaces) <= MOST_SPACES:
            self._add_problem("spaces", f"a board needs 2 to {MOST_SPACES}, not {len(spaces)}")
        self._declared = set(map(fold, spaces))
        unset_keys = {*_REQUIRED, *_OPTIONAL, *self._name_keys} - self._table.keys()
        points: dict[str, Point] = {}
        for written, value in itertools.islice(spaces.items(), 2 * MOST_SPACES):
            name, point, key = fold(written), _point(value, 0, 255), f"spaces.{quoted(written)}"
            if name == UFO:
                self._add_problem(key, 'the name "ufo" is taken by the UFO; choose another')
            elif not _is_name(written):
                self._add_problem(key, "a name may hold only letters, digits, - and _; rename it")
            if name in points:
                self._add_problem(key, f"differs from {quoted(name)} only in case; rename one")
            elif point is None and written in unset_keys:
                if written not in _REQUIRED:  # `key_problems` has told of those
                    self._add_problem(written, "it stands under [spaces]; move it above that line")
            elif point is None:
                self._add_problem(
                    key, f"must be [x, y], whole numbers from 0 to 255, not {quoted(value)}"
                )
            else:
                for other in (other for other in points if points[other] == point):
                    self._add_problem(key, f"is on the same point as {quoted(other)}; move one")
                points[name] = point
        return points

    def _space(self, key: str, value: object) -> str | None:
        if not isinstance(value, str):
            self._add_problem(key, f"{quoted(value)} is not the name of a space in quotes")
            return None
        name = fold(value)
        if self._declared and name not in self._declared:
            hint = did_you_mean(name, self._points) if len(self._problems) < _MOST_LISTED else ""
            self._add_problem(
                key, f"there is no space {quoted(value)}{hint or '; add it to [spaces]'}"
            )
        return name if name in self._points else None

    def _read_place(self, key: str) -> str | None:
        return self._space(key, self._table[key]) if key in self._table else None

    def _list(self, key: str, value: object, example: str) -> list[object]:
        if isinstance(value, list):
            return value
        self._add_problem(key, f"must be a list such as {example}, not {quoted(value)}")
        return []

    def _read_reds(self) -> set[str]:
        listed = self._list("red", self._table.get("red", []), '["west", "east"]')
        if self._table.get("red") == [] or len(listed) > MOST_REDS:
            self._add_problem(
                "red", f"a board needs 1 to {MOST_REDS} red spaces, not {len(listed)}"
            )
        reds: set[str] = set()
        for name in filter(None, (self._space("red", value) for value in listed)):
            if name in reds:
                self._add_problem("red", f"{quoted(name)} is listed twice; remove one")
            reds.add(name)
        return reds

    def _read_medals(self) -> Medals | None:
        listed = self._table.get("medals")
        if listed is None or not self._reds:
            return None
        scores = winning_scores(len(self._reds))
        if (
            isinstance(listed, list)
            and len(listed) == len(NAMES)
            and all(is_whole(score, scores[0], scores[-1]) for score in listed)
            and listed == sorted(listed)
        ):
            return listed[0], listed[1], listed[2]
        self._add_problem(
            "medals",
            f"must be the scores for bronze, silver and gold, in that order, from {scores[0]} to "
            f"{scores[-1]} (a win's range on this board), not {quoted(listed)}; or leave it out",
        )
        return None

    def _read_streets(self) -> set[tuple[str, str]]:
        streets = set()
        runs = self._list("streets", self._table.get("streets", []), '[["west", "east"]]')
        for number, run in enumerate(runs, 1):
            key = f"streets, run {number}"
            names = [self._space(key, name) for name in self._list(key, run, '["west", "east"]')]
            for a, b in itertools.pairwise(names):
                if a and a == b:
                    self._add_problem(key, f"joins {quoted(a)} to itself; remove the repeat")
                elif a and b:
                    streets.add((min(a, b), max(a, b)))
        return streets

    def _read_scenery(self) -> Iterator[Patch]:
        table = self._table.get("scenery", {})
        if not isinstance(table, dict):
            self._add_problem("scenery", f"must be a [scenery] table, not {quoted(table)}")
            return
        key_problems(f"{self._path}: scenery", table, (), SCENERY)
        for kind in SCENERY:
            key, example = f"scenery.{kind}", "[[2, 0, 4, 3]]"
            boxes = self._list(key, table.get(kind, []), example)
            if len(boxes) > _MOST_PATCHES:
                self._add_problem(key, f"has {len(boxes)} patches; the limit is {_MOST_PATCHES}")
            for box in boxes[:_MOST_PATCHES]:
                match box:
                    case [int(left), int(top), int(right), int(bottom)] if (
                        all(is_whole(edge, -255, 510) for edge in box)
                        and left <= right
                        and top <= bottom
                    ):
                        yield Patch(kind, left, top, right, bottom)
                    case _:
                        self._add_problem(
                            key,
                            "each patch must be [left, top, right, bottom] in whole numbers from "
                            f"-255 to 510, as in {example}, not {quoted(box)}",
                        )

    def _check_directions(self) -> None:
        rays: dict[tuple[str, int, int], list[str]] = defaultdict(list)
        for street in sorted(self._streets):
            for origin, end in (street, street[::-1]):
                (x, y), (end_x, end_y) = self._points[origin], self._points[end]
                if length := math.gcd(end_x - x, end_y - y):
                    rays[origin, (end_x - x) // length, (end_y - y) // length].append(end)
        for (origin, _, _), ends in rays.items():
            if len(ends) > 1:
                self._add_problem(
                    "streets",
                    f"those from {quoted(origin)} to {' and '.join(map(quoted, ends))} leave in "
                    "the same direction; keep only the street to the nearest",
                )

    def _check_reach(self) -> None:
        if not self._points or "streets" not in self._table:
            return
        plan = self.partial_plan()
        reached = plan.steps_from(plan.start)
        cut_off = [name for space, name in enumerate(plan.names) if space not in reached]
        if cut_off:
            self._add_problem(
                "streets",
                f"{', '.join(map(quoted, cut_off))} cannot be reached from "
                f"{quoted(plan.names[plan.start])}; add a street",
            )


def _point(value: object, low: int | None, high: int | None) -> Point | None:
    if isinstance(value, list) and len(value) == 2 and all(is_whole(n, low, high) for n in value):
        return value[0], value[1]
    return None


def _is_name(text: str) -> bool:
    return bool(text) and all(
        c in "-_" or c.isdecimal() or unicodedata.category(c)[0] in "LM" for c in text
    )
