"""Which of a lost game's last turns cost the most. It shares the heap with the coach."""

from __future__ import annotations

from fuss_firmware import loading
from fuss_firmware.buttons import B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.coach_tips import Tip
    from fuss_firmware.console import Console
    from fuss_firmware.saves.game import Game

    # By how many per cent the chances fell, in which of `Game.past`, and the tip for that turn.
    Mistake = tuple[int, int, Tip]


def worst_turn(console: Console, game: Game) -> Mistake | None:
    """The latest of equals. None if B has been pressed meanwhile."""
    from fuss_firmware.saves.replay import past_turns

    def keep_going() -> bool:
        return console.buttons.poll() != B

    turns = [(turn.before, turn.action, turn.passed) for turn in past_turns(game)]
    del past_turns  # or its module could not make way for the coach
    tips = loading.extra("fuss_engine.coach_tips")
    coach = loading.load("fuss_engine.coach").Coach
    regret = loading.load("fuss_engine.coach_hindsight").regret
    costs: list[tuple[int, int]] = []
    for before, action, passed in turns:
        cost = regret(coach, before, action, passed, keep_going)
        if cost is None:
            return None
        costs.append((cost[0], len(costs)))
    fell, worst = max(costs)
    tip = tips.tip(coach, turns[worst][0], 0, keep_going)
    return tip and (fell, worst, tip)
