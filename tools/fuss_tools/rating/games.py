"""Seeded games played by a bot, and the statistics of a run of them."""

import math
import random
import statistics
from collections import Counter
from dataclasses import dataclass, field

from fuss_engine import coach, die, odds, rules
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.rules import Position
from fuss_firmware.assets.formats import EASY, FAIR, HARD, TOUGH, UNRATED
from fuss_tools.boards.plan import Plan
from fuss_tools.rating.bots import Bot
from fuss_tools.records.record import Record, Turn

TURN_LIMIT = 500

_Z_95 = statistics.NormalDist().inv_cdf(0.975)

DIFFICULTY_NAMES = {EASY: "easy", FAIR: "fair", TOUGH: "tough", HARD: "hard"}
_LEAST_WIN_RATE = {EASY: 20, FAIR: 8, TOUGH: 4, HARD: 0}


def game_seed(run_seed: int, number: int) -> int:
    """The die's seed for one game of a run, scattered so that runs 1 and 2 share no games."""
    return die.roll(run_seed, number, die.SEEDS + 1)


def play_game(plan: Plan, bot: Bot, seed: int, house_rules: HouseRules = BOOK_RULES) -> Record:
    """A game with the handheld's rolls for `seed`. One that stalls is cut off at TURN_LIMIT."""
    record = Record(plan, Position(plan.board, house_rules=house_rules))
    position = record.start.copy()
    rng = random.Random(seed)
    while position.outcome == rules.PLAYING and len(record.turns) < TURN_LIMIT:
        played = len(record.turns)
        action, passed = bot(position, played, rng)
        position = position.after(action, passed)
        face = None
        order: tuple[int, ...] = ()
        if position.outcome == rules.PLAYING:
            faces = position.faces()
            face = faces[die.roll(seed, played, len(faces))]
            if face == rules.ALL:
                endings = odds.endings(position)
                order = tuple(endings[coach.best_ending(endings)][0])
            position.wake(face, order)
        record.turns.append(Turn(action, passed, face, order))
    return record


def won_scores(
    plan: Plan, house_rules: HouseRules, bot: Bot, run_seed: int, numbers: range
) -> list[int]:
    """Of these games of a run, with 0 for a loss."""
    seeds = (game_seed(run_seed, number) for number in numbers)
    ends = (play_game(plan, bot, seed, house_rules).end() for seed in seeds)
    return [end.score() if end.outcome == rules.WON else 0 for end in ends]


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays accurate near 0% and 100%."""
    weight = games + _Z_95**2
    centre = (wins + _Z_95**2 / 2) / weight
    margin = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / weight
    return max(0.0, centre - margin), min(1.0, centre + margin)


@dataclass
class Tally:
    won_scores: list[int] = field(default_factory=list)
    other_scores: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    captures: Counter[int] = field(default_factory=Counter)  # by space
    dawns: int = 0  # games that the clock ended

    def add(self, record: Record) -> None:
        end = record.end()
        (self.won_scores if end.outcome == rules.WON else self.other_scores).append(end.score())
        self.lengths.append(len(record.turns))
        self.dawns += end.outcome == rules.DAWN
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
        return self.games - self.wins - self.captures.total() - self.dawns

    def win_rate_text(self) -> str:
        low, high = confidence_interval(self.wins, self.games)
        return f"{self.wins / self.games:.1%} (95% confidence interval {low:.1%} to {high:.1%})"

    def lines(self) -> list[str]:
        stalled = f"{self.stalls} stalled at {TURN_LIMIT} turns" if self.stalls else "0 stalled"
        if self.dawns:  # and then none can have stalled
            stalled = f"{self.dawns} ended at dawn"
        return [
            f"Win rate  {self.win_rate_text()}",
            f"Games     {self.wins} won, {self.captures.total()} caught, {stalled}",
            f"Score     {_mean_and_range(self.won_scores + self.other_scores)}",
            f"Turns     {_mean_and_range(self.lengths)}",
        ]


def _mean_and_range(values: list[int]) -> str:
    return f"mean {statistics.fmean(values):.1f}, from {min(values)} to {max(values)}"


def difficulty(win_rate: int | None) -> int:
    """The grade that the menu shows, from the careful bot's win rate in percent."""
    if win_rate is None:
        return UNRATED
    return next(grade for grade, least in _LEAST_WIN_RATE.items() if win_rate >= least)
