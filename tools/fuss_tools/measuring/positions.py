"""Positions that make the device work hardest, found by a seeded search."""

import cProfile
import random
from collections.abc import Iterator
from contextlib import AbstractContextManager
from unittest.mock import Mock, patch

from fuss_engine import coach, odds, rules
from fuss_engine.coach.survey import Survey
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import play_game

_TRIES = 4000
_RACES = 20
_STEPS_PER_OPTION = 25  # on the chip, weighing an option takes as long as this many alien steps


def _scattered(
    plan: Plan, chasers: int, house_rules: HouseRules = BOOK_RULES
) -> Iterator[Position]:
    """Late in a game: nine houses at level 2, and every alien on a space of its own nearby."""
    chance, spaces = random.Random(1), range(len(plan.names))
    for _ in range(_TRIES):
        position = Position(plan.board, house_rules=house_rules)
        position.levels[:] = bytes([2] * (plan.reds - 1) + [0])
        here = chance.randrange(plan.reds - 1)
        near = sorted(spaces, key=lambda s: plan.board.distance(here, s) + 5 * chance.random())
        near.remove(here)
        position.aliens = near[: len(position.aliens)]
        position.players[0] = here
        if plan.players == 2:
            position.players[1] = chance.choice(near[6:10])
            position.chasing[:] = bytes([0] * chasers + [1] * (6 - chasers))
        yield position


def _counted(owner: type, method: str) -> AbstractContextManager[Mock]:
    return patch.object(owner, method, autospec=True, side_effect=getattr(owner, method))


def hardest_risk(plan: Plan, chasers: int) -> tuple[Position, int]:
    """A position, and the move whose risk takes the most orders to work out."""
    moves = (
        (position, action)
        for position in _scattered(plan, chasers)
        for action in position.legal_actions()
        if action & rules.KIND == rules.MOVE
    )

    def effort(move: tuple[Position, int]) -> int:
        with _counted(Position, "step") as step:
            odds.risk(*move)
        return step.call_count

    return max(moves, key=effort)


def hardest_advice(plan: Plan, house_rules: HouseRules = BOOK_RULES) -> Position:
    """Five groups, eight jumps and a pass to weigh, and the most orders to try."""

    def effort(position: Position) -> int:
        with _counted(Position, "step") as step, _counted(Survey, "safe_steps") as weighed:
            coach.advise(position, 150)
        return step.call_count + _STEPS_PER_OPTION * weighed.call_count

    return max(list(_scattered(plan, 5, house_rules))[: _TRIES // 4], key=effort)


def hardest_race_turn(plan: Plan, house_rules: HouseRules) -> Position:
    """Of the racer's own games. They can be harder than `hardest_advice`, with longer routes."""

    def calls(position: Position) -> int:
        with cProfile.Profile() as profile:
            coach.advise(position, position.turns)
        return sum(entry.callcount for entry in profile.getstats())

    games = (play_game(plan, BOTS["racer"], seed, house_rules) for seed in range(_RACES))
    return max((before for game in games for before, *_ in game.replay()), key=calls)
