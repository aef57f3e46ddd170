"""What a turn cost, judged by what could be known before the roll."""

from __future__ import annotations

from fuss_engine.coach.evaluation import POINT, Interrupted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.coach.evaluation import Evaluator
    from fuss_engine.rules import Position


def regret(
    coach: type[Evaluator],
    before: Position,
    action: int,
    passed: int | None,
    keep_going: Callable[[], bool] | None = None,
) -> tuple[int, int, int | None] | None:
    """By how many per cent the chances fell against the best option; then its action and pass.

    For `WinCoach` they are the chances of winning, and for `Hunter` the points
    still to come. With nothing better, the answer is 0 and what was played. It is None as soon as
    `keep_going` returns False.
    """
    try:
        evaluator = coach(before, 0, keep_going)  # at turn 0 it has no impatience
        best, played = evaluator.options()[0], evaluator.evaluate(action, passed)
    except Interrupted:
        return None
    banked = POINT * before.score() if coach.for_points else 0
    hoped, kept = [max(0, option[0] - banked) for option in (best, played)]
    fell = 100 * (hoped - kept) // hoped if hoped > kept else 0
    return (fell, best[1], best[2]) if fell else (0, action, passed)
