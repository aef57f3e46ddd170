"""What a turn cost, judged by what could be known before the roll."""

from __future__ import annotations

from fuss_engine.coach.evaluation import Interrupted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.coach.evaluation import Evaluator, Option
    from fuss_engine.rules import Position


def regret(
    coach: type[Evaluator],
    before: Position,
    action: int,
    passed: int | None,
    keep_going: Callable[[], bool] | None = None,
) -> tuple[int, list[Option]] | None:
    """By how many per cent the chances fell against the best option; and the options, best first.

    For `WinCoach` they are the chances of winning, for `Hunter` the points still to come, and
    for `Racer` the winning score to expect.
    The answer is None as soon as `keep_going` returns False.
    """
    try:
        evaluator = coach(before, 0, keep_going)  # at turn 0 it has no impatience
        options = evaluator.options()
        played = [option for option in options if option[1:3] == (action, passed)]
        played_worth = (played[0] if played else evaluator.evaluate(action, passed))[0]
    except Interrupted:
        return None
    banked = evaluator.banked()
    best, kept = max(0, options[0][0] - banked), max(0, played_worth - banked)
    return 100 * (best - kept) // best if best > max(kept, coach.hopeless) else 0, options
