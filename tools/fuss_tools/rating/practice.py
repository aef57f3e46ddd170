"""The games that the coach learns from."""

import dataclasses
import random
from dataclasses import dataclass

from fuss_engine import coach, odds, rules
from fuss_engine.coach.win_coach import WinCoach, features
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.rating.networks import Network

_EXPLORATION = 0.03
_LONGEST_GAME = 120
_HOPELESS = 0.1


@dataclass(frozen=True)
class Move:
    """One turn of a practice game, seen after the action and before the roll."""

    features: list[int]  # none if the action settled the game
    survival: float  # the chance of living through the roll
    explored: bool  # chosen by lot, so it says nothing about the move before it


def reshuffled(plan: Plan, chance: random.Random) -> Plan:
    """The same streets with the houses, the start and the entry somewhere else."""
    old = chance.sample(range(len(plan.names)), len(plan.names))
    start, entry = chance.sample(range(len(old)), 2)
    pairs = (sorted(map(old.index, street)) for street in plan.streets)
    return dataclasses.replace(
        plan,
        points=tuple(plan.points[space] for space in old),
        streets=tuple(sorted((a, b) for a, b in pairs)),
        start=start,
        entry=entry,
    )


def opening(plan: Plan, chance: random.Random) -> Position:
    """Mostly a new game, and sometimes the kind of muddle in which a person asks for a hint."""
    board = plan.board
    position = Position(board, dash=chance.random() < 0.1)
    if plan.players == 2:
        position.panic = chance.choice((0, 2, 4, 5, 5, 5, 5, 8))
    if chance.random() < 0.3:
        awake = chance.random()
        for house in range(board.reds):
            levels = (2, 2, 2, 2, 3, 4) if chance.random() < awake else (0, 0, 1)
            position.levels[house] = chance.choice(levels)
        position.levels[chance.randrange(board.reds)] = chance.randrange(rules.AWAKE_LEVEL)
        position.players[:] = bytes(chance.choices(range(board.size), k=plan.players))
        position.aliens = chance.choices(range(board.size), k=len(position.aliens))
    return position


def practise(position: Position, network: Network, chance: random.Random) -> list[Move]:
    """Play on through the risks: only safe faces come up, and each move notes what it risked."""
    moves: list[Move] = []
    alive = 1.0
    while len(moves) < _LONGEST_GAME and alive > _HOPELESS:
        evaluator = WinCoach(position, 0)
        evaluator.network = network
        options = evaluator.options()
        option = options[0]
        if chance.random() < _EXPLORATION:
            option = chance.choice([other for other in options if other[3] <= option[3]])
        _, action, passed, _ = option
        position = position.after(action, passed)
        faces, fatal = position.faces(), odds.fatal_faces(position)
        survival = 1 - len(fatal) / len(faces)
        if position.outcome != rules.PLAYING:
            return [*moves, Move([], survival, False)]
        moves.append(Move(features(evaluator.survey, position), survival, option != options[0]))
        alive *= survival
        face = chance.choice([face for face in faces if face not in fatal])
        if face == rules.ALL:
            endings = odds.endings(position)
            position = endings[coach.best_ending(endings)][1]
        else:
            position.wake(face)
    return moves
