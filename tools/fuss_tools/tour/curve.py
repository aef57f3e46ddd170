"""How hard an estate is, and how hard it should be at its place in the tour."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fuss_tools.rating.bots import play_against_the_clock, play_carefully, race_without_risks
from fuss_tools.rating.games import won_scores
from fuss_tools.records.record import Record

_ESTATES_IN_A_ROW = 10


@dataclass(frozen=True)
class Aims:
    """Shares of all games. They keep a margin to the promises of docs/tour.md."""

    racer: float  # its wins
    gold: float  # the least
    careful: tuple[float, float]  # its wins, from and to
    risks: float  # the least of the racer's wins that must come from taking risks


def aims_at(place: int) -> Aims:
    """From place 1."""
    careful = _along(place, {1: 0.9, 5: 0.76, 6: 0.65, 10: 0.5, 20: 0.3, 40: 0.12, 70: 0, 100: 0})
    return Aims(
        racer=_along(place, {1: 0.97, 5: 0.93, 20: 0.8, 50: 0.63, 100: 0.46}),
        gold=_along(place, {1: 0.58, 20: 0.58, 100: 0.23}),
        careful=(careful - (0.06 if place <= 5 else 0.15), 0.02 if place > 90 else careful + 0.2),
        risks=0.07 if place > 50 else -1,
    )


def _along(place: int, corners: dict[int, float]) -> float:
    before = max(at for at in corners if at <= place)
    after = min((at for at in corners if at > place), default=before + 1)
    rise = corners.get(after, corners[before]) - corners[before]
    return corners[before] + rise * (place - before) / (after - before)


def share(scores: Sequence[int], least: int = 1) -> float:
    return sum(score >= least for score in scores) / len(scores)


@dataclass(frozen=True)
class Figures:
    careful: float
    racer: float
    gold: float
    without_risks: float


def rate(estate: Record, games: int) -> Figures:
    """On games that took no part in making it."""
    careful, racer, without_risks = (
        won_scores(estate.plan, estate.start.house_rules, bot, 0, range(1, games + 1))
        for bot in (play_carefully, play_against_the_clock, race_without_risks)
    )
    gold = estate.plan.medals[-1]
    return Figures(share(careful), share(racer), share(racer, gold), share(without_risks))


def table(estates: Sequence[Record], figures: Sequence[Figures]) -> Iterator[str]:
    """The lines of the one in docs/tour.md."""
    yield "| Estates | Houses | Turns | `careful` wins | `racer` wins | Its golds | Without risks |"
    yield "| --- " * 7 + "|"
    for first in range(0, len(estates), _ESTATES_IN_A_ROW):
        part = slice(first, first + _ESTATES_IN_A_ROW)
        row, rated = estates[part], figures[part]
        cells = [
            _span(range(first + 1, first + len(row) + 1)),
            _span([estate.plan.reds for estate in row]),
            _span([estate.start.house_rules.dawn for estate in row]),
            _span([round(100 * each.careful) for each in rated]) + "%",
            _span([round(100 * each.racer) for each in rated]) + "%",
            _span([round(100 * each.gold) for each in rated]) + "%",
            f"{statistics.fmean(100 * (each.without_risks - each.racer) for each in rated):+.0f}",
        ]
        yield f"| {' | '.join(cells)} |"


def _span(values: Sequence[int]) -> str:
    return f"{min(values)}–{max(values)}" if min(values) < max(values) else str(values[0])
