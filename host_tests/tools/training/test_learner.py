import math

import numpy as np
import pytest

from fuss_engine.coach.evaluation import CERTAIN, estimate
from fuss_tools.training.goals import Points, Win
from fuss_tools.training.learner import fit, lambda_returns
from fuss_tools.training.network import Network
from fuss_tools.training.self_play import GAME_OVER, Episode, Step

SAFE, RISKY, WINNING = Step(0, 1, 1), Step(0, 0.5, 1), Step(1, 1, 0)


def episode(steps, first_feature=0):
    """Each step has a feature of its own."""
    return Episode(steps, np.eye(len(steps), 8, first_feature, np.uint8))


def test_it_learns_what_a_move_is_worth():
    rng = np.random.default_rng(0)
    network = Network(8, 8, rng)
    episodes = [episode([SAFE, RISKY, WINNING, GAME_OVER]), episode([SAFE, WINNING, GAME_OVER], 4)]
    for learning_rate in np.geomspace(0.01, 0.001, 1000).tolist():
        fit(network, Win(None), episodes, learning_rate, rng)
    chances = [estimate([feature], network.quantised()) / CERTAIN for feature in (0, 1, 4)]
    assert chances == pytest.approx([0.5, 0.99, 0.99], abs=0.03)


@pytest.mark.parametrize(
    ("steps", "targets"),
    [
        # The second step's value is 4 + 0.75 * (3 - 4): predicted 4, and 3 followed.
        (
            [Step(0, 1, 10), Step(2, 0.5, 8), Step(6, 1, 0)],
            [0.5 * (2 + 0.5 * 3.25) / 10, 3 / 8, math.nan],
        ),
        ([Step(0, 1, 10), Step(2, 0.5, 8)], [0.5 * (2 + 0.5 * 4) / 10, math.nan]),
        ([Step(0, 1, 10), Step(2, 0.5, 8, explored=True), GAME_OVER], [math.nan, 0, math.nan]),
    ],
    ids=["won", "cut off", "explored, then lost"],
)
def test_lambda_returns(steps, targets):
    goal, network = Points(1), Network(8, 2, np.random.default_rng(0))
    goal.discount, goal.trace_decay = 0.5, 0.75
    network.output_weights[:] = 0  # so that it predicts a half
    found = lambda_returns(network, goal, episode(steps))
    assert found.tolist() == pytest.approx(targets, nan_ok=True)
