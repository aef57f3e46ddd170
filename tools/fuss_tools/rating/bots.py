"""The bots that `fuss board rate` can play with, from random moves to the trained coach."""

import random
from collections.abc import Callable
from fractions import Fraction

from fuss_engine import odds, rules
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.racer import Racer
from fuss_engine.coach.survey import alien_spaces, sleeping_houses, steps_to_sleeping_house
from fuss_engine.coach.win_coach import WinCoach
from fuss_engine.rules import Position
from fuss_tools.records.record import Choice

Bot = Callable[[Position, int, random.Random], Choice]

_SEARCH_TURNS = 2
_WIN_VALUE = 400.0


def play_at_random(position: Position, _turn: int, rng: random.Random) -> Choice:
    return rng.choice(position.legal_actions()), None


def play_carefully(position: Position, _turn: int, rng: random.Random) -> Choice:
    """Take the least risk this turn, and otherwise make for the nearest sleeping house."""

    def cost(action: int) -> tuple[int, int, int, float]:
        acted = position.after(action)
        steps = 0 if acted.outcome == rules.WON else steps_to_sleeping_house(acted)
        idle = not _wakes(position, action)
        return len(odds.fatal_faces(acted)), idle, steps, rng.random()

    return min(position.legal_actions(), key=cost), None


def play_as_coached(position: Position, turn: int, _rng: random.Random) -> Choice:
    _, action, passed, _ = WinCoach(position, turn).options()[0]
    return action, passed


def play_for_points(position: Position, turn: int, _rng: random.Random) -> Choice:
    _, action, passed, _ = Hunter(position, turn).options()[0]
    return action, passed


def play_against_the_clock(position: Position, turn: int, rng: random.Random) -> Choice:
    """With no clock there is no race, and it plays as the coach does."""
    if not position.house_rules.dawn:
        return play_as_coached(position, turn, rng)
    _, action, passed, _ = Racer(position, turn).options()[0]
    return action, passed


def race_without_risks(position: Position, turn: int, _rng: random.Random) -> Choice:
    """The racer's best among the options with the least risk. It shows what risks are worth."""
    faces = len(position.faces())

    def risk(option: tuple[int, int, int | None, int]) -> Fraction:
        _, _, passed, fatal = option
        return Fraction(fatal, faces if passed is None else faces - 1)

    _, action, passed, _ = min(Racer(position, turn).options(), key=risk)
    return action, passed


def play_by_search(position: Position, _turn: int, rng: random.Random) -> Choice:
    """Expectimax search over two turns, with a heuristic at the leaves."""

    def value(action: int) -> float:
        # The search values an alarm now and one next turn alike, and could put it off for ever.
        bonus = 2 if _wakes(position, action) else 0
        tie_break = rng.random() / 2
        return _expectimax(position, action, _SEARCH_TURNS) + bonus + tie_break

    return max(position.legal_actions(), key=value), None


BOTS: dict[str, Bot] = {
    "random": play_at_random,
    "careful": play_carefully,
    "coach": play_as_coached,
    "hunter": play_for_points,
    "racer": play_against_the_clock,
    "search": play_by_search,
}


def _wakes(position: Position, action: int) -> bool:
    is_alarm = action & rules.KIND == rules.ALARM
    return is_alarm and position.level(action & rules.SPACE) < rules.AWAKE_LEVEL


def _expectimax(position: Position, action: int, turns: int) -> float:
    acted = position.after(action)
    if acted.outcome != rules.PLAYING:
        return _WIN_VALUE + turns if acted.outcome == rules.WON else 0.0
    faces, total = acted.faces(), 0.0
    for face in faces:
        rolled = acted.copy()
        rolled.wake(face)
        if rolled.outcome == rules.PLAYING and turns == 1:
            total += _heuristic(rolled)
        elif rolled.outcome == rules.PLAYING:
            total += max(_expectimax(rolled, reply, turns - 1) for reply in rolled.legal_actions())
    return total / len(faces)


def _heuristic(position: Position) -> float:
    """Between 0 (caught) and a win. Higher with few alarms left, a house near and aliens far."""
    distance, houses = position.board.distance, sleeping_houses(position)
    alarms_left = sum(rules.AWAKE_LEVEL - position.levels[house] for house in houses)
    value = _WIN_VALUE - 20 - 7 * alarms_left
    for here in position.players:
        value -= min(distance(here, house) for house in houses)
    for space, player in alien_spaces(position):
        value -= 4 / 2 ** distance(space, position.players[player])
    return max(value, 1.0)
