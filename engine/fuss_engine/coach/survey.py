"""What every coach works out first: where the aliens are far, and the ways there."""

from __future__ import annotations

from fuss_engine.rules import AWAKE_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position

CUT_OFF: Final = 99
ROOM_BANDS = b"\0\0\1\2\3\3\4\4\4\5\5\5\5\6\6\6\6\6\7"


class Survey:
    """The estate before the roll. No action moves an alien, so one survey serves them all."""

    def __init__(self, position: Position) -> None:
        self.teams: list[int] = []  # the features that only an alarm or a pass changes
        self._teams_key = bytearray()
        # A space's clearance is its distance from the nearest alien.
        rows = [position.board.distances(space) for space, _ in alien_spaces(position)]
        self.clearance = bytes(map(min, rows[0], *rows))
        self._houses = _shelters(position, self.clearance)
        if len(position.players) == 2:
            self.partners_steps = self.safe_steps(position, position.players[position.mover - 1])

    def needs_teams(self, acted: Position) -> bool:
        """Whether `teams` must be filled anew. Most options are moves and jumps, which share it."""
        last, self._teams_key = self._teams_key, acted.levels + acted.chasing
        return last != self._teams_key

    def safe_steps(self, position: Position, origin: int) -> bytearray:
        """Turns to each space, walking and jumping, by ways that the aliens should not cut off.

        An alien is woken about one turn in three, so a later step needs more clearance.
        """
        levels, safety, jumps = self._houses
        if position.levels != levels[: position.board.reds]:  # only an alarm changes them
            levels, safety, jumps = self._houses = _shelters(position, self.clearance)
        neighbours, jumps = position.board.neighbours, jumps.copy()  # each level's are tried once
        steps = bytearray(bytes((CUT_OFF,)) * len(levels))
        steps[origin] = 0
        frontier = [origin]
        for space in frontier:
            onward, turns = neighbours(space), steps[space] + 1
            if levels[space] in jumps:
                onward += jumps.pop(levels[space])
            for there in onward:
                if steps[there] == CUT_OFF and safety[there] >= 2 + turns // 3:
                    steps[there] = turns
                    frontier.append(there)
        return steps


def _shelters(
    position: Position, clearance: bytes
) -> tuple[bytearray, bytearray, dict[int, bytes]]:
    """Each space's level and its safety, and the houses that are awake, by level."""
    levels = position.levels + bytes(position.board.size - position.board.reds)
    safety = bytearray(clearance)
    houses_by_level: dict[int, bytes] = {}
    for house, level in enumerate(position.levels):
        if level >= AWAKE_LEVEL:
            safety[house] += 1
            houses_by_level[level] = houses_by_level.get(level, b"") + bytes((house,))
    return levels, safety, houses_by_level


def alien_spaces(position: Position) -> list[tuple[int, int]]:
    """The space of each alien that does not rest, and the player whom it chases."""
    aliens = list(zip(position.aliens, position.chasing))
    if position.house_rules.resting:
        return [pair for alien, pair in enumerate(aliens) if not position.is_resting(alien)]
    return aliens


def room(steps: bytearray) -> int:
    """How many spaces some `safe_steps` reach, on a scale of 0 to 7."""
    return ROOM_BANDS[min(len(steps) - list(steps).count(CUT_OFF), 18)]


def gaps(position: Position) -> list[int]:
    """Between each two of the mover's chasers: a bunch is easier to lead than a pincer."""
    distance = position.board.distance
    spaces = [position.aliens[alien] for alien in position.chasers(position.mover)]
    found = []
    while spaces:
        one = spaces.pop()
        for other in spaces:
            # The UFO has the highest number, and distances lead only out of it.
            found.append(0 if one == other else distance(max(one, other), min(one, other)))
    return found


def chasers_by_distance(position: Position, player: int) -> list[tuple[int, int]]:
    """The steps and the colour of each, nearest first."""
    found, here = [], position.players[player]
    for alien in position.chasers(player):
        found.append((position.board.distance(position.aliens[alien], here), alien))
    return sorted(found)


def sleeping_houses(position: Position) -> list[int]:
    return [house for house, level in enumerate(position.levels) if level < AWAKE_LEVEL]


def steps_to_sleeping_house(position: Position) -> int:
    """From the mover to the nearest one by the streets, as if there were no aliens."""
    steps, nearest = position.board.distances(position.players[position.mover]), CUT_OFF
    for level, away in zip(position.levels, steps):
        if level < AWAKE_LEVEL and away < nearest:
            nearest = away
    return nearest
