"""What the coach notices about a position, as a list of numbered features.

No feature names a space, so what is learnt on one board carries over to any other.
"""

from __future__ import annotations

from fuss_engine.rules import AWAKE_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position

const = int  # CircuitPython's compiler folds `_NAME = const(...)` away, which saves heap

# Each kind of feature owns a run of numbers, which ends where the next kind begins.
_ALARMS_LEFT = const(0)
_DASH = const(14)
_CHASER = const(15)  # nearest to fourth nearest, by distance
_CHASER_GAP = const(47)  # between each two: a bunch is easier to lead than a pincer
_EXIT = const(53)  # footing by clearance
_JUMP = const(69)  # the best clearance, from this level and from the next
_HOUSE = const(85)  # level by safe steps by clearance
_SHELTER = const(155)
_NEAREST_HOUSE = const(161)
_MY_PLIGHT = const(171)
_PARTNERS_PLIGHT = const(231)
_PARTNER = const(291)
_PANIC = const(297)
_CHASER_COUNT = const(302)
FEATURES = 307

# The parts of one player's plight.
_THREAT = const(0)  # footing by the nearest chaser's distance
_SECOND_THREAT = const(25)
_BYSTANDER = const(30)  # the other player's aliens
_ROOM = const(34)
_NEXT_HOUSE = const(42)
_HOUSE_AFTER = const(52)

_CUT_OFF = const(99)
_ROOM_BANDS = b"\0\0\1\2\3\3\4\4\4\5\5\5\5\6\6\6\6\6\7"
_STEP_BANDS = b"\0\1\2\3\4\4\5\5\5\5\5\5\6"
_CLEARANCE_BANDS = b"\0\0\1\2\3\3\4"


class Survey:
    """The estate before the roll. No action moves an alien, so one survey serves them all."""

    def __init__(self, position: Position) -> None:
        board = position.board
        # A space's clearance is its distance from the nearest alien.
        self._clearance = bytes(map(min, *map(board.distances, position.aliens)))
        if board.players == 2:
            self._partners_steps = self._safe_steps(position, position.players[position.mover - 1])

    def features(self, acted: Position) -> list[int]:
        """Describe the position once the mover has acted and passed."""
        me = acted.mover
        steps = self._safe_steps(acted, acted.players[me])
        found = [_DASH] if acted.dash else []
        found += self._chase(acted)
        found += self._ways_out(acted)
        found += self._plight(acted, me, steps, _MY_PLIGHT)
        if len(acted.players) == 2:
            found += self._plight(acted, 1 - me, self._partners_steps, _PARTNERS_PLIGHT)
            found.append(_PARTNER + min(acted.board.distance(*acted.players), 5))
            found.append(_PANIC + min(acted.panic, 4))
            found.append(_CHASER_COUNT + len(acted.chasers(me)) - 1)
            steps = bytearray(map(min, steps, self._partners_steps))
        return found + self._work_left(acted, steps)

    def _safe_steps(self, position: Position, origin: int) -> bytearray:
        """Turns to each space, walking and jumping, by ways that the aliens should not cut off.

        An alien is woken about one turn in three, so a later step needs more clearance.
        """
        board, clearance = position.board, self._clearance
        levels = position.levels + bytes(board.size - board.reds)
        steps = bytearray(bytes((_CUT_OFF,)) * board.size)
        steps[origin] = 0
        jumped = [0, 1]
        frontier = [origin]
        for space in frontier:
            onward, level = list(board.neighbours(space)), levels[space]
            if level not in jumped:
                jumped.append(level)
                onward += [house for house in range(board.reds) if levels[house] == level]
            turns = steps[space] + 1
            for there in onward:
                if steps[there] == _CUT_OFF:
                    sheltered = levels[there] >= AWAKE_LEVEL
                    if clearance[there] + sheltered >= 2 + turns // 3:
                        steps[there] = turns
                        frontier.append(there)
        return steps

    def _chase(self, acted: Position) -> list[int]:
        distance, here = acted.board.distance, acted.players[acted.mover]
        spaces = [acted.aliens[alien] for alien in acted.chasers(acted.mover)]
        away = sorted([distance(space, here) for space in spaces])
        found = [_CHASER + 8 * rank + min(steps, 7) for rank, steps in enumerate(away[:4])]
        while spaces:
            one = spaces.pop()
            for other in spaces:
                # The UFO has the highest number, and distances lead only out of it.
                gap = 0 if one == other else distance(max(one, other), min(one, other))
                found.append(_CHASER_GAP + min(gap, 5))
        return found

    def _ways_out(self, acted: Position) -> list[int]:
        here, clearance = acted.players[acted.mover], self._clearance
        found = [
            _EXIT + 4 * min(_footing(acted, there), 3) + min(clearance[there], 3)
            for there in acted.board.neighbours(here)
        ]
        if here < acted.board.reds:
            for alarms in (0, 1):
                level = acted.levels[here] + alarms
                best = -1
                for house, other_level in enumerate(acted.levels):
                    if other_level == level >= AWAKE_LEVEL and house != here:
                        best = max(best, clearance[house])
                found.append(_JUMP + 8 * alarms + min(best + 1, 7))
        return found

    def _plight(self, acted: Position, player: int, steps: bytearray, first: int) -> list[int]:
        here = acted.players[player]
        found, away = [], [4, 4]
        for alien, space in enumerate(acted.aliens):
            distance = acted.board.distance(space, here)
            if acted.chasing[alien] == player:
                away.append(distance)
            elif distance < 4:
                found.append(first + _BYSTANDER + distance)
        away.sort()
        room = len(steps) - list(steps).count(_CUT_OFF)
        houses = sorted([steps[house] for house in sleeping_houses(acted)] + [_CUT_OFF])
        return found + [
            first + _THREAT + 5 * _footing(acted, here) + away[0],
            first + _SECOND_THREAT + away[1],
            first + _ROOM + _ROOM_BANDS[min(room, 18)],
            first + _NEXT_HOUSE + min(houses[0], 9),
            first + _HOUSE_AFTER + min(houses[1], 7),
        ]

    def _work_left(self, acted: Position, steps: bytearray) -> list[int]:
        found, alarms, shelter = [], 0, 5
        for house, level in enumerate(acted.levels):
            if level < AWAKE_LEVEL:
                alarms += AWAKE_LEVEL - level
                reach = 7 * level + _STEP_BANDS[min(steps[house], 12)]
                found.append(_HOUSE + 5 * reach + _CLEARANCE_BANDS[min(self._clearance[house], 6)])
            else:
                shelter = min(shelter, steps[house])
        return found + [
            _ALARMS_LEFT + min(alarms, 3 + alarms // 2),
            _SHELTER + shelter,
            _NEAREST_HOUSE + min(steps_to_sleeping_house(acted), 9),
        ]


def sleeping_houses(position: Position) -> list[int]:
    return [house for house, level in enumerate(position.levels) if level < AWAKE_LEVEL]


def steps_to_sleeping_house(position: Position) -> int:
    """From the mover to the nearest one by the streets, as if there were no aliens."""
    here = position.players[position.mover]
    return min([position.board.distance(here, house) for house in sleeping_houses(position)])


def _footing(position: Position, space: int) -> int:
    """0 for a blue space, then 1 to 4 for levels 0, 1, 2 and more."""
    return 1 + min(position.levels[space], 3) if space < position.board.reds else 0
