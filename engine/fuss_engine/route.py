"""How soon the houses could be woken if there were no aliens."""

from __future__ import annotations

from fuss_engine.rules import AWAKE_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position

_DONE: Final = 255


def turns_to_win(position: Position, first: int) -> int:
    """By one route that works, though a shorter may exist. Player `first` begins.

    The next house is always the one that a player can reach first, on foot or with one jump.
    """
    board, levels, players = position.board, position.levels, len(position.players)
    done = bytearray([_DONE if level >= AWAKE_LEVEL else 0 for level in levels])
    # For each player: ways on, as the turns before one begins and its steps to every house.
    spaces = [position.players[(first + player) % players] for player in range(players)]
    ways = [[(0, board.distances(here))] for here in spaces]
    landings: dict[int, bytes] = {}  # by level, the steps from the nearest house that has it
    for level in set(levels):
        if level >= AWAKE_LEVEL:
            rows = [board.distances(house) for house in range(board.reds) if levels[house] == level]
            landings[level] = bytes(map(min, rows[0][: board.reds], *rows))
            for here, own in zip(spaces, ways):
                own.append((min([row[here] for row in rows]) + 1, landings[level]))
    # Nobody counts on a house that the partner wakes, for it may be woken too late.
    woken, last = [landings.get(AWAKE_LEVEL)] * players, 0
    while min(done) == 0:
        arrivals = []
        for player in range(players):
            for before, row in ways[player]:
                steps = list(map(max, row, done))
                arrivals.append((before + min(steps), player, steps.index(min(steps))))
        turns, player, house = min(arrivals)
        turns += AWAKE_LEVEL - levels[house]
        row, done[house] = board.distances(house), _DONE
        landing = woken[player] = bytes(map(min, row[: board.reds], woken[player] or row))
        ways[player] = [(turns, row), (turns + 1, landing)]
        last = max(last, (turns - 1) * players + player + 1)
    return last
