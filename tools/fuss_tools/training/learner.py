"""The training method: TD(lambda) on afterstates, with experience replay.

A network starts from random weights. Each round plays about 4,000 turns with it, and then fits it
to the lambda-returns of episodes drawn from the last rounds. Playing is the slow part, so each
turn is learnt from several times, and its return is worked out anew each time. The learning rate
falls exponentially over the run. Even at its end the weights wander, so the result is their mean
over the last third of the rounds.
"""

import copy
import math
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np

from fuss_tools.training.goals import Goal
from fuss_tools.training.network import Floats, Network, Quantised
from fuss_tools.training.self_play import Episode, play_episodes

_BOARDS_PER_ROUND = 10  # each is one task for a process
_TURNS_PER_BOARD = 350  # and then the rest of the last episode
_BATCH_SIZE = 256


def train(goal: Goal, rounds: int, seed: int, processes: int | None) -> Iterator[Quantised]:
    """Yields the weights after each round."""
    rng, array_rng = Random(seed), np.random.default_rng(seed)
    network = Network(goal.feature_count, goal.hidden_units, array_rng)
    replay_buffer: deque[list[Episode]] = deque(maxlen=goal.replay_rounds)
    mean = copy.deepcopy(network)
    learning_rates = np.geomspace(*goal.learning_rates, rounds)
    with ProcessPoolExecutor(processes) as pool:
        for number, learning_rate in enumerate(learning_rates, 1):
            play = partial(play_episodes, goal, network.quantised(), _TURNS_PER_BOARD)
            boards = goal.boards(_BOARDS_PER_ROUND, rng)
            seeds = [rng.getrandbits(64) for _ in boards]
            played = [episode for task in pool.map(play, boards, seeds) for episode in task]
            replay_buffer.append(played)
            recent = [episode for episodes in replay_buffer for episode in episodes]
            sample = rng.choices(recent, k=goal.replay_ratio * len(played))
            fit(network, goal, sample, float(learning_rate), array_rng)
            mean.move_towards(network, 1 / max(1, number - 2 * rounds // 3))
            yield mean.quantised()


def fit(
    network: Network,
    goal: Goal,
    episodes: Sequence[Episode],
    learning_rate: float,
    rng: np.random.Generator,
) -> None:
    """One pass over the episodes' steps, in random order."""
    inputs = np.concatenate([episode.inputs for episode in episodes], dtype=np.float32)
    targets = np.concatenate([lambda_returns(network, goal, episode) for episode in episodes])
    rows = rng.permutation(np.flatnonzero(~np.isnan(targets)))
    for at in range(0, len(rows), _BATCH_SIZE):
        batch = rows[at : at + _BATCH_SIZE]
        network.fit_batch(inputs[batch], targets[batch], learning_rate)


def lambda_returns(network: Network, goal: Goal, episode: Episode) -> Floats:
    """For each step, the return if it survives the roll, as a share of the reward remaining.

    NaN where there is nothing to learn: the game is over, the episode was cut off, or the next
    action was a random one.
    """
    predictions = network.predict(episode.inputs.astype(np.float32)).tolist()
    targets = []
    following = math.nan  # the return from the next step on
    for step, prediction in zip(episode.steps[::-1], predictions[::-1], strict=True):
        targets.append(min(following / step.remaining, 1) if step.remaining else math.nan)
        value = prediction * step.remaining
        if not math.isnan(following):
            value += goal.trace_decay * (following - value)
        expected = step.reward + step.survival * value
        following = math.nan if step.explored else goal.discount * expected
    return np.array(targets[::-1], np.float32)
