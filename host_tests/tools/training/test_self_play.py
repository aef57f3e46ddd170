from random import Random

import numpy as np
import pytest

from fuss_engine import rules
from fuss_engine.coach.weights import hunter_duo, hunter_solo, win_coach
from fuss_engine.rules import Position
from fuss_tools.boards.files import find_board
from fuss_tools.training.goals import Points, Win
from fuss_tools.training.self_play import GAME_OVER, play_episode, play_episodes, shuffled

BOARD = find_board("short-solo").board


def episode_from(position, seed=0):
    return play_episode(Win(None), win_coach.NETWORK, position, Random(seed))


@pytest.mark.parametrize(
    ("goal", "shipped", "key", "totals"),
    [
        (Win(None), win_coach, "short-solo", [1]),
        (Points(1), hunter_solo, "solo", range(35, 72)),
        (Points(2), hunter_duo, "short-duo", range(27, 48)),
    ],
)
def test_the_shipped_network_fits_its_goal_and_earns_its_rewards(goal, shipped, key, totals):
    pages, _, output_weights = shipped.NETWORK
    assert shipped.__name__.endswith(f".{goal.module}")
    assert len(output_weights) == goal.hidden_units + 1
    assert len(b"".join(pages)) == goal.feature_count * goal.hidden_units
    start = Position(find_board(key).board)
    episode = play_episode(goal, shipped.NETWORK, start, Random(0))
    rewards = np.cumsum([step.reward for step in episode.steps])
    assert episode.steps[-1] == GAME_OVER
    assert rewards[-1] in totals
    for step, so_far, inputs in zip(episode.steps[:-2], rewards, episode.inputs, strict=False):
        assert so_far + step.remaining == goal.best_score(start)
        assert inputs.any()


def test_an_episode_ends_when_a_roll_ends_the_game():
    class EndsAfterOneTurn(Position):
        def wake(self, roll, order=()):
            self.outcome = rules.CAUGHT + 1

    step, last = episode_from(EndsAfterOneTurn(BOARD)).steps
    assert (step.remaining, last) == (1, GAME_OVER)


def test_a_long_episode_is_cut_off_before_the_game_is_over(monkeypatch):
    monkeypatch.setattr(Win, "longest_episode", 3)
    assert [step.remaining for step in episode_from(Position(BOARD)).steps] == [1, 1, 1]


def test_play_goes_on_through_a_risk_and_records_it():
    episodes = play_episodes(Win(None), win_coach.NETWORK, 600, find_board("old-town"), 0)
    steps = [step for episode in episodes for step in episode.steps[:-1]]
    assert any(0 < step.survival < 1 and step.remaining for step in steps)
    assert any(step.explored for step in steps)


def test_a_shuffled_board_keeps_its_streets():
    def drawn(plan):
        return {frozenset((plan.points[a], plan.points[b])) for a, b in plan.streets}

    plan = find_board("solo")
    other = shuffled(plan, Random(0))
    assert drawn(other) == drawn(plan)
    assert set(other.points[:10]) != set(plan.points[:10])
