"""Houses, a clock and medals that put an estate where it belongs on the curve."""

from dataclasses import replace
from random import Random

from fuss_engine.house_rules import HouseRules
from fuss_engine.route import turns_to_win
from fuss_engine.rules import WON, Position, resting_for
from fuss_tools.boards.medals import NAMES, medals_up_to, winning_scores
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError
from fuss_tools.files.reading import Table
from fuss_tools.generator.boards import with_houses
from fuss_tools.rating.bots import Bot, play_against_the_clock, play_carefully, race_without_risks
from fuss_tools.rating.games import play_game, won_scores
from fuss_tools.records.record import Record
from fuss_tools.tour.curve import Aims, share

MOST_TURNS = 90
_LEAST_SPARE_TURNS = 7
_MOST_TRIES = 1500
_TIGHT_TRIES = 60  # a tight clock is felt more, so the first tries have one
# How many games, and how far from its aim the racer may be. The short run turns most tries away.
_RUNS = ((40, 0.12), (400, 0.05))
_SPREAD_OF_GOLD = 0.2  # above its aim


def make_estate(streets: Plan, row: Table, aims: Aims) -> Record:
    """Draws houses, a start and a clock for a row of design.toml, until the bots meet the aims."""
    rng, houses, aliens = Random(row.get("seed", row["id"])), row["houses"], row["aliens"]
    most_turns = row.get("turns", MOST_TURNS)
    for tried in range(_MOST_TRIES):
        plan = with_houses(streets, houses, rng)
        start = Position(plan.board)
        needed = turns_to_win(start, 0)
        most_spare = needed * min(_TIGHT_TRIES + tried, 2 * _TIGHT_TRIES) // (2 * _TIGHT_TRIES)
        dawn = needed + _LEAST_SPARE_TURNS + rng.randint(0, most_spare)
        start.house_rules = HouseRules(dawn=dawn, resting=resting_for(start.chasing, aliens))
        if dawn <= most_turns and (gold := _gold_if_fit(plan, start.house_rules, aims, rng)):
            return Record(replace(plan, stated_medals=medals_up_to(gold, houses)), start)
    raise FussError(f"none of {_MOST_TRIES} tries met its aims; change its houses or aliens")


def _gold_if_fit(plan: Plan, rules: HouseRules, aims: Aims, rng: Random) -> int | None:
    def scores_of(bot: Bot, games: int) -> list[int]:
        return won_scores(plan, rules, bot, rng.randrange(1, 1 << 20), range(1, games + 1))

    for games, tolerance in _RUNS:
        scores = scores_of(play_against_the_clock, games)
        if abs(share(scores) - aims.racer) > tolerance:
            return None
    gold = sorted(scores, reverse=True)[int(aims.gold * games)]
    has_three_medals = gold >= winning_scores(plan.reds)[0] + len(NAMES)
    is_fit = (
        has_three_medals
        and share(scores, gold) <= aims.gold + _SPREAD_OF_GOLD
        and aims.careful[0] <= share(scores_of(play_carefully, games // 2)) <= aims.careful[1]
        and share(scores) - share(scores_of(race_without_risks, games)) >= aims.risks
    )
    return gold if is_fit else None


def gold_win(estate: Record) -> tuple[int, Record]:
    """The first night on which the racer earns gold, and its game."""
    night = 0
    while True:
        night += 1
        game = play_game(estate.plan, play_against_the_clock, night, estate.start.house_rules)
        end = game.end()
        if end.outcome == WON and end.score() >= estate.plan.medals[-1]:
            return night, game
