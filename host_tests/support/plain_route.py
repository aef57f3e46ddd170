"""The fewest turns that wake every house with no aliens about, found by trying everything."""

import random

from fuss_engine import rules
from fuss_engine.house_rules import HouseRules


def fewest_turns(position, first):
    board, players = position.board, len(position.players)
    reached, turns = {(tuple(position.players), tuple(position.levels))}, 0
    while True:
        mover, turns, onward = (first + turns) % players, turns + 1, set()
        for places, levels in reached:
            here = places[mover]
            level = levels[here] if here < board.reds else 0
            equals = [house for house, other in enumerate(levels) if other == level >= 2]
            for there in {*board.neighbours(here), *equals} - {here}:
                onward.add(((*places[:mover], there, *places[mover + 1 :]), levels))
            if here < board.reds and level < 6:
                raised = (*levels[:here], level + 1, *levels[here + 1 :])
                if min(raised) >= 2:
                    return turns
                onward.add((places, raised))
        reached = onward


def endgames(plan, count, most_asleep):
    """The aliens are still in their saucer, and the clock is the caller's to set."""
    chance = random.Random(1)
    for _ in range(count):
        position = rules.Position(plan.board, house_rules=HouseRules(dawn=1))
        position.levels[:] = bytes(chance.choices((2, 2, 2, 3, 4), k=plan.reds))
        for house in chance.sample(range(plan.reds), chance.randint(1, most_asleep)):
            position.levels[house] = chance.randrange(2)
        spaces = [*range(plan.reds)] * 3 + [*range(plan.board.size)]
        position.players[:] = bytes(chance.choices(spaces, k=plan.players))
        position.mover = chance.randrange(plan.players)
        yield position


def with_turns_left(position, turns):
    twin = position.copy()
    twin.house_rules = HouseRules(dawn=turns)
    return twin
