"""Streets on a small grid, while a board is being drawn."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from fuss_tools.boards.plan import Patch, Point, steps_from

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_LONGEST_LANE = 3


class Sketch:
    """A street joins two neighbouring cells. Column 0 is kept for the saucer."""

    def __init__(self, columns: int, rows: int, rng: Random) -> None:
        self.right, self.bottom, self.rng = columns - 1, rows - 1, rng
        self.exits: dict[Point, list[Point]] = defaultdict(list)
        self.scenery: list[Patch] = []  # in half cells
        self._closed: set[Point] = set()  # to lanes and dead ends

    def street(self, *corners: Point) -> None:
        """From corner to corner, diagonally for as long as that helps."""
        for here, end in itertools.pairwise(corners):
            while here != end:
                there = here[0] + _sign(end[0] - here[0]), here[1] + _sign(end[1] - here[1])
                if there not in self.exits[here]:
                    self.exits[here].append(there)
                    self.exits[there].append(here)
                here = there

    def loop(self, left: int, top: int, right: int, bottom: int, roundness: float = 0.6) -> None:
        """`roundness` is the chance of each corner to be cut."""
        corners = []
        for x, y, (before, after) in (
            (left, top, ((0, 1), (1, 0))),
            (right, top, ((-1, 0), (0, 1))),
            (right, bottom, ((0, -1), (-1, 0))),
            (left, bottom, ((1, 0), (0, -1))),
        ):
            is_cut = min(right - left, bottom - top) > 1 and self.rng.random() < roundness
            corners += [(x + dx, y + dy) for dx, dy in (before, after)] if is_cut else [(x, y)]
        self.street(*corners, corners[0])

    def cover(self, kind: str, left: float, top: float, right: float, bottom: float) -> None:
        """With a kind of scenery, which no lane or dead end enters. Its edges may be halves."""
        self.scenery.append(Patch(kind, *(round(2 * edge) for edge in (left, top, right, bottom))))
        self._closed |= {(x, y) for x, y in self._cells() if left < x < right and top < y < bottom}

    def add_lanes(self, count: int, diagonal_share: float = 0.3) -> None:
        """Short cuts, each between two streets that were some way apart."""
        for _ in range(count):
            ways = _DIAGONAL if self.rng.random() < diagonal_share else _STRAIGHT
            lanes = [lane for lane in self._lanes(ways) if self._saves(lane) >= 3]
            if lanes:
                self.street(*self.rng.choice(lanes))

    def add_dead_ends(self, count: int) -> None:
        for _ in range(count):
            ends = [
                (cell, end)
                for cell in sorted(self.exits)
                for end in (_step(cell, way) for way in _STRAIGHT)
                if len(self.exits[cell]) == 2 and self._is_open(end)
            ]
            if ends:
                self.street(*self.rng.choice(ends))

    def thin_to(self, spaces: int, keep: Point) -> None:
        """Take spaces out of straight streets, and never two side by side."""
        for cell in self.rng.sample(sorted(self.exits), len(self.exits)):
            if len(self.exits) > spaces and len(self.exits[cell]) == 2 and cell != keep:
                one, other = self.exits[cell]
                if (one[0] + other[0], one[1] + other[1]) == (2 * cell[0], 2 * cell[1]) and max(
                    abs(one[0] - cell[0]), abs(one[1] - cell[1])
                ) == 1:
                    del self.exits[cell]
                    self.exits[one][self.exits[one].index(cell)] = other
                    self.exits[other][self.exits[other].index(cell)] = one

    def _cells(self) -> Iterator[Point]:
        return itertools.product(range(1, self.right + 1), range(self.bottom + 1))

    def _is_open(self, cell: Point) -> bool:
        is_inside = 1 <= cell[0] <= self.right and 0 <= cell[1] <= self.bottom
        return is_inside and cell not in self.exits and cell not in self._closed

    def _lanes(self, ways: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
        for start, way in itertools.product(sorted(self.exits), ways):
            end = _step(start, way)
            for _ in range(_LONGEST_LANE - 1):
                end = _step(end, way) if self._is_open(end) else end
            back = -way[0], -way[1]
            if end in self.exits and self._has_key(start, way) and self._has_key(end, back):
                yield start, end

    def _has_key(self, cell: Point, way: Point) -> bool:
        """Whether one more exit, this way, leaves a direction key for each."""
        ways = [way, *((x - cell[0], y - cell[1]) for x, y in self.exits[cell])]
        keys = [{(across, 0), (0, down)} - {(0, 0)} for across, down in ways]
        return any(len(set(taken)) == len(ways) for taken in itertools.product(*keys))

    def _saves(self, lane: tuple[Point, Point]) -> int:
        """How many steps."""
        start, end = lane
        steps = steps_from(start, self.exits).get(end, len(self.exits))
        return steps - max(abs(start[0] - end[0]), abs(start[1] - end[1]))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _step(cell: Point, way: Point) -> Point:
    return cell[0] + way[0], cell[1] + way[1]
