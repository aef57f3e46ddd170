"""Whether the houses could still be woken before dawn, if there were no aliens at all."""

from __future__ import annotations

from fuss_engine.route import turns_to_win
from fuss_engine.rules import AWAKE_LEVEL, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position

_FAR: Final = 250
_MOST_TRIED: Final = 80  # positions, each of which takes the chip 3 to 12 ms


def is_too_late(start: Position) -> bool:
    """Never True wrongly. Where the search is too long, it is False until a later turn."""
    position, players = start.copy(), len(start.players)
    position.aliens = [position.board.ufo] * len(position.aliens)
    untried = [_packed(start)]  # whole positions would take too much of the chip's heap
    seen: set[bytes] = set()
    while untried:
        key = untried.pop()
        position.players, position.levels = bytearray(key[:players]), bytearray(key[players:-1])
        position.turns, position.mover = key[-1], (start.mover + key[-1] - start.turns) % players
        if fewest_turns(position) > position.turns_left():
            continue
        if turns_to_win(position, position.mover) <= position.turns_left():
            return False
        for action in position.legal_actions():
            after = position.after(action)
            key = _packed(after)
            if after.outcome == WON or len(seen) == _MOST_TRIED:
                return False
            if key not in seen:
                seen.add(key)
                untried.append(key)
    return True


def _packed(position: Position) -> bytes:
    return bytes(position.players + position.levels) + bytes((position.turns,))


def fewest_turns(position: Position) -> int:
    """No route is shorter than this.

    Each sleeping house takes its alarms, and a walk from a player or from another house. The
    shortest tree of such walks is the least that they can add up to.
    """
    board, levels, players = position.board, position.levels, position.players
    asleep = [house for house, level in enumerate(levels) if level < AWAKE_LEVEL]
    awake = [board.distances(house) for house, level in enumerate(levels) if level >= AWAKE_LEVEL]
    landing = bytes(map(min, awake[0], *awake)) if awake else bytes((_FAR,)) * board.size
    walks, first_alarm = [1 + landing[house] for house in asleep], _FAR
    for waiting in range(len(players)):
        here = players[position.mover - waiting]
        steps = [board.distance(here, house) for house in asleep]
        by_a_jump = landing[here] + 1 + min([landing[house] for house in asleep])
        first_alarm = min(first_alarm, min(by_a_jump, *steps) * len(players) + waiting)
        walks = list(map(min, walks, steps))
    alarms, tree = sum([AWAKE_LEVEL - levels[house] for house in asleep]), 0
    while asleep:
        at = walks.index(min(walks))
        row = board.distances(asleep.pop(at))
        tree += walks.pop(at)
        walks = [min(walk, row[house]) for walk, house in zip(walks, asleep)]
    return alarms + max(tree, first_alarm)
