"""The coach's network in floating point, and how it learns: TD(λ), by gradient descent."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fuss_engine.coach.win_coach import FEATURES
from fuss_tools.rating.networks import Adam, Floats, Network, whole_numbers
from fuss_tools.rating.practice import Move

_UNITS = 8
_HASTE = 0.99  # what a win is worth if it comes one turn later
_TRUST = 0.5  # λ: how far to trust the rest of the game over the next move's estimate
_BATCH = 256
_BATCHES = 600
_STEPS = 127  # a stored weight is a whole number of 127ths, from -1 to 1


@dataclass(frozen=True)
class Experience:
    """Practice games end to end, a row for each move."""

    counts: NDArray[np.uint8]
    moves: list[tuple[float, bool, bool, bool]]  # survival, explored, settled, first of its game

    @classmethod
    def of(cls, games: list[list[Move]]) -> "Experience":
        moves = [(move, turn == 0) for game in games for turn, move in enumerate(game)]
        counts = [np.bincount(np.array(m.features, int), minlength=FEATURES) for m, _ in moves]
        facts = [(move.survival, move.explored, not move.features, first) for move, first in moves]
        return cls(np.array(counts, np.uint8), facts)


class Learner:
    def __init__(self, seed: int) -> None:
        self._chance = np.random.default_rng(seed)
        self._weights = self._chance.normal(0.02, 0.05, (FEATURES, _UNITS)).astype(np.float32)
        # One vote for each unit, half for and half against, and last the bias.
        self._votes = np.array([0.3, -0.3] * (_UNITS // 2) + [0], np.float32)
        self._optimisers = Adam(self._weights), Adam(self._votes)

    def network(self) -> Network:
        return whole_numbers(self._weights, self._votes, _STEPS)

    def study(self, experiences: list[Experience], rate: float) -> None:
        counts = np.concatenate([experience.counts for experience in experiences])
        targets = np.concatenate([self._targets(experience) for experience in experiences])
        rows = np.flatnonzero(~np.isnan(targets))
        for batch in self._chance.choice(rows, (_BATCHES, _BATCH)):
            inputs = counts[batch].astype(np.float32)
            hidden, estimates = self._forward(inputs)
            errors = (estimates - targets[batch]) / len(batch)
            blame = np.outer(errors, self._votes[:-1]) * (hidden > 0)
            self._optimisers[0].step(inputs.T @ blame, rate)
            self._optimisers[1].step(np.append(errors @ hidden, errors.sum()), rate)
            np.clip(self._weights, -1, 1, out=self._weights)

    def _forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        hidden = np.maximum(inputs @ self._weights, 0)
        return hidden, 1 / (1 + np.exp(-(hidden @ self._votes[:-1] + self._votes[-1])))

    def _targets(self, experience: Experience) -> Floats:
        """What each move turned out to be worth, working backwards. NaN where nothing followed."""
        estimates = self._forward(experience.counts.astype(np.float32))[1].tolist()
        targets, target = [], math.nan
        for estimate, move in zip(estimates[::-1], experience.moves[::-1], strict=True):
            survival, explored, settled, first = move
            targets.append(target)
            if settled:
                estimate = 1.0
            elif not math.isnan(target):
                estimate += _TRUST * (target - estimate)
            target = math.nan if explored or first else _HASTE * survival * estimate
        return np.array(targets[::-1], np.float32)
