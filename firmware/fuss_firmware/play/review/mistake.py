"""Which of a lost game's last turns cost the most. It shares the heap with the coach."""

from __future__ import annotations

import gc

from fuss_firmware.buttons import B
from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.coach.evaluation import Option
    from fuss_engine.coach.tips import Advice
    from fuss_engine.rules import Position
    from fuss_firmware.game.state import Game
    from fuss_firmware.runtime.console import Console

    Played = tuple[Position, int, int | None]  # with the action and the pass
    # By how many per cent the chances fell, in which of `Game.past`, and the tip for that turn.
    Mistake = tuple[int, int, Advice]
    Costliest = tuple[int, int, Position, list[Option]]  # the same, before there is a tip


def worst_turn(console: Console, game: Game) -> Mistake | None:
    """None if B has been pressed meanwhile."""

    def keep_going() -> bool:
        return console.buttons.poll() != B

    worst = _costliest(_played_turns(game), keep_going)
    if worst is None:
        return None
    fell, number, before, options = worst
    if memory.is_low():  # the tips cannot be compiled beside the coach
        memory.keep_only(memory.PLAY)
    tip = memory.load("fuss_engine.coach.tips").tip
    coach = memory.load("fuss_engine.coach.win_coach").WinCoach
    advice = tip(coach, before, 0, keep_going, options=options)
    return (fell, number, advice) if advice else None


def _played_turns(game: Game) -> list[Played]:
    from fuss_firmware.game.replay import past_turns

    turns = [(turn.before, turn.action, turn.passed) for turn in past_turns(game)]
    gc.collect()  # so that the copies lie side by side
    return [(before.copy(), action, passed) for before, action, passed in turns]


def _costliest(turns: list[Played], keep_going: Callable[[], bool]) -> Costliest | None:
    """The latest of equals."""
    memory.load_in_play("fuss_engine.coach.weights.win_coach")  # first, while there are large holes
    coach = memory.load("fuss_engine.coach.win_coach").WinCoach
    regret = memory.load("fuss_engine.coach.hindsight").regret
    worst: Costliest | None = None
    for number, (before, action, passed) in enumerate(turns):
        cost = regret(coach, before, action, passed, keep_going)
        if cost is None:
            return None
        if worst is None or cost[0] >= worst[0]:
            worst = cost[0], number, before, cost[1]
    return worst
