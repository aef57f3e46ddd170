"""Players for measuring boards, from witless to good."""

import random
from collections.abc import Callable

from fuss_engine import odds, rules
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.survey import sleeping_houses, steps_to_sleeping_house
from fuss_engine.coach.win_coach import WinCoach
from fuss_engine.rules import Position

Choice = tuple[int, int | None]  # an action, and an alien to pass
Bot = Callable[[Position, int, random.Random], Choice]

_SEARCH_TURNS = 2
_VICTORY = 400.0


def play_at_random(position: Position, _turn: int, chance: random.Random) -> Choice:
    return chance.choice(position.legal_actions()), None


def play_carefully(position: Position, _turn: int, chance: random.Random) -> Choice:
    """Take the least risk this turn, and otherwise make for the nearest sleeping house."""

    def drawbacks(action: int) -> tuple[int, int, int, float]:
        acted = position.after(action)
        steps = 0 if acted.outcome == rules.WON else steps_to_sleeping_house(acted)
        idle = not _wakes(position, action)
        return len(odds.fatal_faces(acted)), idle, steps, chance.random()

    return min(position.legal_actions(), key=drawbacks), None


def play_as_coached(position: Position, turn: int, _chance: random.Random) -> Choice:
    return WinCoach(position, turn).options()[0][1:3]


def play_for_points(position: Position, turn: int, _chance: random.Random) -> Choice:
    return Hunter(position, turn).options()[0][1:3]


def play_by_search(position: Position, _turn: int, chance: random.Random) -> Choice:
    """Try every action and roll for two turns, and judge the end by a rule of thumb."""

    def appeal(action: int) -> float:
        # Within the search, an alarm now and one next turn look alike. The nudge says now.
        nudge = 2 * _wakes(position, action) + chance.random() / 2
        return _expected(position, action, _SEARCH_TURNS) + nudge

    return max(position.legal_actions(), key=appeal), None


BOTS: dict[str, Bot] = {
    "random": play_at_random,
    "careful": play_carefully,
    "coach": play_as_coached,
    "hunter": play_for_points,
    "search": play_by_search,
}


def _wakes(position: Position, action: int) -> bool:
    is_alarm = action & rules.KIND == rules.ALARM
    return is_alarm and position.level(action & rules.SPACE) < rules.AWAKE_LEVEL


def _expected(position: Position, action: int, turns: int) -> float:
    acted = position.after(action)
    if acted.outcome != rules.PLAYING:
        return _VICTORY + turns if acted.outcome == rules.WON else 0.0
    faces, total = acted.faces(), 0.0
    for face in faces:
        rolled = acted.copy()
        rolled.wake(face)
        if rolled.outcome == rules.PLAYING and turns == 1:
            total += _rule_of_thumb(rolled)
        elif rolled.outcome == rules.PLAYING:
            total += max(_expected(rolled, reply, turns - 1) for reply in rolled.legal_actions())
    return total / len(faces)


def _rule_of_thumb(position: Position) -> float:
    """Between a capture's 0 and a victory: few alarms left, a house near, and the aliens far."""
    distance, houses = position.board.distance, sleeping_houses(position)
    worth = _VICTORY - 20 - 7 * sum(rules.AWAKE_LEVEL - position.levels[house] for house in houses)
    for here in position.players:
        worth -= min(distance(here, house) for house in houses)
    for space, player in zip(position.aliens, position.chasing, strict=True):
        worth -= 4 / 2 ** distance(space, position.players[player])
    return max(worth, 1.0)
