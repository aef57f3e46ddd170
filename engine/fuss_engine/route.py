"""How soon the houses could be woken if there were no aliens."""

from __future__ import annotations

from fuss_engine.rules import AWAKE_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position

_FAR: Final = 255


def turns_to_win(position: Position, first: int) -> int:
    """By one route that works, though a shorter may exist. Player `first` begins.

    The next house is always the one that a player can reach first, on foot or with one jump.
    The loops go by index, because on the chip `zip` and `map` make garbage at every step.
    """
    board, levels, players = position.board, position.levels, len(position.players)
    asleep = [house for house in range(board.reds) if levels[house] < AWAKE_LEVEL]
    rows = [board.distances(house) for house in asleep]
    # For each player and sleeping house: the turns to it, and the steps from a jump's landing.
    spaces = [position.players[(first + player) % players] for player in range(players)]
    arrivals = [[row[here] for row in rows] for here in spaces]
    landings = [[_FAR] * len(asleep) for _ in spaces]
    for level in set(levels):
        if level >= AWAKE_LEVEL:
            houses = [house for house in range(board.reds) if levels[house] == level]
            landing = [_nearest(row, houses) for row in rows]
            if level == AWAKE_LEVEL:
                landings = [landing[:] for _ in spaces]
            for here, own in zip(spaces, arrivals):
                jump = _nearest(board.distances(here), houses) + 1
                for at in range(len(own)):
                    own[at] = min(own[at], jump + landing[at])
    last = 0
    while asleep:
        soonest = [min(own) for own in arrivals]
        player = soonest.index(min(soonest))
        own, landing = arrivals[player], landings[player]
        at = own.index(soonest[player])
        house, row = asleep.pop(at), rows.pop(at)
        turns = own[at] + AWAKE_LEVEL - levels[house]
        for by_house in arrivals + landings:
            by_house.pop(at)
        # Nobody counts on a house that the partner wakes, for it may be woken too late.
        for at in range(len(asleep)):
            steps = row[asleep[at]]
            landing[at] = min(landing[at], steps)
            own[at] = turns + min(steps, 1 + landing[at])
        last = max(last, (turns - 1) * players + player + 1)
    return last


def _nearest(steps: bytes, houses: list[int]) -> int:
    return min([steps[house] for house in houses])
