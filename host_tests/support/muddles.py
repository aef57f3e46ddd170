import random

from fuss_engine import rules


def muddles(plan, count):
    """Positions of every sort, most of which no sensible game would reach."""
    chance, spaces = random.Random(1), range(plan.board.size)
    for _ in range(count):
        position = rules.Position(plan.board, dash=chance.random() < 0.3)
        position.players[:] = bytes(chance.choices(spaces, k=plan.players))
        position.aliens = chance.choices([*spaces, plan.board.ufo], k=len(position.aliens))
        position.levels[:] = bytes(chance.choices((0, 1, 2, 2, 2, 3, 6), k=plan.reds))
        position.levels[chance.randrange(plan.reds)] = chance.randrange(2)
        if plan.players == 2:
            position.chasing[:] = bytes([0, *chance.choices((0, 1), k=4), 1])
            position.mover, position.panic = chance.randrange(2), chance.randrange(3)
        yield position
