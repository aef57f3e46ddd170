"""The least winning scores that earn bronze, silver and gold."""

import statistics
from collections.abc import Sequence

from fuss_engine.rules import AWAKE_LEVEL, TOP_LEVEL, WIN_BONUS

Medals = tuple[int, int, int]
NAMES = ("bronze", "silver", "gold")


def winning_scores(reds: int) -> range:
    """The house that is woken last ends the game, and so stays at level 2."""
    least = AWAKE_LEVEL * reds + WIN_BONUS
    return range(least, least + (TOP_LEVEL - AWAKE_LEVEL) * (reds - 1) + 1)


def by_rule(reds: int) -> Medals:
    """A quarter, a half and three quarters of the way from the least win to the best."""
    scores = winning_scores(reds)
    return medals_up_to(scores[3 * (len(scores) - 1) // 4], reds)


def by_play(won_scores: Sequence[int], reds: int) -> Medals:
    """Gold is the median of the hunter's wins."""
    return medals_up_to(statistics.median_low(won_scores), reds)


def medals_up_to(gold: int, reds: int) -> Medals:
    """Three even steps from the least win, of a point at least if the board has the room."""
    scores = winning_scores(reds)
    rise = min(max(gold - scores[0], len(NAMES)), len(scores) - 1)
    return scores[round(rise / 3)], scores[round(2 * rise / 3)], scores[rise]
