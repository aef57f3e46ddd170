"""The episodes that a network learns from, played by that network on the engine.

An episode never draws a fatal roll. Each step records its exact chance of survival instead, which
takes the noise of captures out of the returns, and lets more episodes reach the endgame.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuss_engine import coach, odds, rules
from fuss_engine.coach.evaluation import CERTAIN, Evaluator, estimate
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.training.goals import Goal
from fuss_tools.training.network import Quantised

_EXPLORATION_RATE = 0.03
_RANDOM_START_RATE = 0.3  # people ask for tips in positions that good play never reaches
_LEAST_SURVIVAL = 0.1  # an episode is cut off once it is less likely than this to have got so far


class Step(NamedTuple):
    """One turn, seen after the action and before the roll."""

    reward: int
    survival: float  # the chance of living through the roll
    remaining: int  # the most reward that can still come; 0 once the game is over
    explored: bool = False  # a random action was taken in place of the best


GAME_OVER = Step(reward=0, survival=0, remaining=0)


@dataclass(frozen=True)
class Episode:
    steps: list[Step]  # the last is GAME_OVER, unless the episode was cut off
    inputs: NDArray[np.uint8]  # for each step, how often each feature is present


class _Policy(Evaluator):
    """Ranks the options that the coach would consider by their expected final score."""

    patience = 1  # it is always told that this is turn 0, so it never forces the game to an end

    def __init__(self, position: Position, goal: Goal, weights: Quantised) -> None:
        super().__init__(position, 0)
        self._goal, self._weights = goal, weights

    def worth(self, acted: Position, safe: int, faces: int, wakes: bool) -> int:
        score = self._goal.score(acted)
        if acted.outcome != rules.PLAYING:
            return CERTAIN * score
        share = estimate(self._goal.features(self.survey, acted), self._weights)
        return CERTAIN * score + (self._goal.best_score(acted) - score) * share * safe // faces


def play_episodes(
    goal: Goal, weights: Quantised, turns: int, plan: Plan, seed: int
) -> list[Episode]:
    """Play for at least `turns` on the board, or on a shuffled copy of it."""
    rng = Random(seed)
    if rng.random() < goal.shuffled_share:
        plan = shuffled(plan, rng)
    episodes: list[Episode] = []
    while sum(len(episode.steps) for episode in episodes) < turns:
        episodes.append(play_episode(goal, weights, _start(goal, plan, rng), rng))
    return episodes


def play_episode(goal: Goal, weights: Quantised, position: Position, rng: Random) -> Episode:
    steps: list[Step] = []
    inputs = np.zeros((goal.longest_episode + 1, goal.feature_count), np.uint8)
    alive = 1.0
    while len(steps) < goal.longest_episode and alive > _LEAST_SURVIVAL:
        policy = _Policy(position, goal, weights)
        options = policy.options()
        option = options[0]
        if rng.random() < _EXPLORATION_RATE:
            option = rng.choice([other for other in options if other[3] <= option[3]])  # no riskier
        _, action, passed, fatal = option
        acted = position.after(action, passed)
        reward = goal.score(acted) - goal.score(position)
        survival = 1 - fatal / len(acted.faces())
        remaining, position = 0, acted
        if acted.outcome == rules.PLAYING:
            features = goal.features(policy.survey, acted)
            inputs[len(steps)] = np.bincount(features, minlength=goal.feature_count)
            remaining = goal.best_score(acted) - goal.score(acted)
            position = _after_safe_roll(acted, rng)
        steps.append(Step(reward, survival, remaining, explored=option != options[0]))
        alive *= survival
        if position.outcome != rules.PLAYING:
            steps.append(GAME_OVER)
            break
    return Episode(steps, inputs[: len(steps)].copy())


def shuffled(plan: Plan, rng: Random) -> Plan:
    """The same streets with the houses, the start and the entry somewhere else."""
    old = rng.sample(range(len(plan.names)), len(plan.names))
    start, entry = rng.sample(range(len(old)), 2)
    pairs = (sorted(map(old.index, street)) for street in plan.streets)
    return replace(
        plan,
        points=tuple(plan.points[space] for space in old),
        streets=tuple(sorted((a, b) for a, b in pairs)),
        start=start,
        entry=entry,
    )


def _start(goal: Goal, plan: Plan, rng: Random) -> Position:
    """Mostly a new game, and sometimes a random position with a house still asleep."""
    board = plan.board
    position = Position(board)
    if plan.players == 2:
        position.panic = rng.choice((0, 2, 4, 5, 5, 5, 5, 8))
    if rng.random() < _RANDOM_START_RATE:
        top_level = rng.randint(rules.AWAKE_LEVEL, rules.TOP_LEVEL)
        awake_share = rng.uniform(0.1, 1.2)  # above 1, only one house is left asleep
        for house in range(board.reds):
            if rng.random() < awake_share:
                position.levels[house] = rng.randint(rules.AWAKE_LEVEL, top_level)
            else:
                position.levels[house] = rng.randrange(rules.AWAKE_LEVEL)
        position.levels[rng.randrange(board.reds)] = rng.randrange(rules.AWAKE_LEVEL)
        position.players[:] = bytes(rng.choices(range(board.size), k=plan.players))
        position.aliens = rng.choices(range(board.size), k=len(position.aliens))
    position.house_rules = goal.house_rules(position, rng)
    for alien in filter(position.is_resting, range(len(position.aliens))):
        position.aliens[alien] = board.ufo
    return position


def _after_safe_roll(acted: Position, rng: Random) -> Position:
    fatal = odds.fatal_faces(acted)
    face = rng.choice([face for face in acted.faces() if face not in fatal])
    if face == rules.ALL:
        endings = odds.endings(acted)
        return endings[coach.best_ending(endings)][1]
    rolled = acted.copy()
    rolled.wake(face)
    return rolled
