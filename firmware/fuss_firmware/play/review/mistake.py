"""Which of a lost game's last turns cost the most. It shares the heap with the coach."""

from __future__ import annotations

import gc

from fuss_firmware.play import coaches
from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.coach.evaluation import Option
    from fuss_engine.coach.tips import Advice
    from fuss_engine.rules import Position
    from fuss_firmware.game.state import Game

    Played = tuple[Position, int, int | None]  # with the action and the pass
    # By how many per cent the chances fell, in which of `Game.past`, and the tip for that turn.
    Mistake = tuple[int, int, Advice]
    Costliest = tuple[int, int, Position, list[Option]]  # the same, before there is a tip


def worst_turn(game: Game, keep_going: Callable[[], bool]) -> Mistake | None:
    """None as soon as `keep_going` returns False."""
    turns = _played_turns(game)
    memory.wipe_stack()  # so that the modules which replayed them can make way for the coach
    worst = _costliest(turns, keep_going)
    if worst is None:
        return None
    fell, number, before, options = worst
    if memory.is_low():  # the tips cannot be compiled beside the coach
        memory.keep_only(memory.PLAY)
    tip = memory.load("fuss_engine.coach.tips").tip
    advice = tip(coaches.load_coach(before, False), before, 0, keep_going, options=options)
    return (fell, number, advice) if advice else None


def _played_turns(game: Game) -> list[Played]:
    from fuss_firmware.game.replay import past_turns

    turns = [(turn.before, turn.action, turn.passed) for turn in past_turns(game)]
    gc.collect()  # so that the copies lie side by side
    return [(before.copy(), action, passed) for before, action, passed in turns]


def _costliest(turns: list[Played], keep_going: Callable[[], bool]) -> Costliest | None:
    """The latest of equals, as far back as the coach has the time to look."""
    if turns[0][0].house_rules.dawn:
        memory.make_way_for_racer()
        memory.drop_extras_below(memory.FREE_FOR_REVIEW)
    else:
        memory.load_in_play(coaches.weights_for(turns[0][0], False))
    coach = coaches.load_coach(turns[0][0], False)
    regret = memory.load("fuss_engine.coach.hindsight").regret
    worst: Costliest | None = None
    evaluated = 0
    while turns:
        before, action, passed = turns.pop()  # which frees the last one's room
        if worst and evaluated + len(before.legal_actions()) > coach.look_back:
            break
        cost = regret(coach, before, action, passed, keep_going)
        if cost is None:
            return None
        evaluated += len([option for option in cost[1] if option[0] > 0])
        if worst is None or cost[0] > worst[0]:
            worst = cost[0], len(turns), before, cost[1]
    return worst
