"""What a run of games comes to."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass, field

from fuss_engine import rules
from fuss_tools.rating.games import TURN_LIMIT
from fuss_tools.records.record import Record

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0% and 100%."""
    weight = games + _Z_95**2
    centre = (wins + _Z_95**2 / 2) / weight
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / weight
    return max(0.0, centre - reach), min(1.0, centre + reach)


@dataclass
class Tally:
    won_scores: list[int] = field(default_factory=list)
    other_scores: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    captures: Counter[int] = field(default_factory=Counter)  # by space

    def add(self, record: Record) -> None:
        end = record.end()
        (self.won_scores if end.outcome == rules.WON else self.other_scores).append(end.score())
        self.lengths.append(len(record.turns))
        if end.capture:
            self.captures[end.players[end.capture[0]]] += 1

    @property
    def games(self) -> int:
        return len(self.lengths)

    @property
    def wins(self) -> int:
        return len(self.won_scores)

    @property
    def stalls(self) -> int:
        return self.games - self.wins - self.captures.total()

    def win_rate_text(self) -> str:
        low, high = confidence_interval(self.wins, self.games)
        return f"{self.wins / self.games:.1%} (95% confidence interval {low:.1%} to {high:.1%})"

    def lines(self) -> list[str]:
        stalled = f"{self.stalls} stalled" + f" at {TURN_LIMIT} turns" * bool(self.stalls)
        return [
            f"Win rate  {self.win_rate_text()}",
            f"Games     {self.wins} won, {self.captures.total()} caught, {stalled}",
            f"Score     {_spread(self.won_scores + self.other_scores)}",
            f"Turns     {_spread(self.lengths)}",
        ]


def _spread(values: list[int]) -> str:
    return f"mean {statistics.fmean(values):.1f}, from {min(values)} to {max(values)}"
