"""Advice that explains itself: a reason, and the space that the reason is about.

A tip with a target is a promise. The player's next tip keeps it, or says that the plan has changed.
"""

from __future__ import annotations

from fuss_engine.coach import reasons
from fuss_engine.coach.evaluation import CLOSE, Interrupted
from fuss_engine.coach.survey import CUT_OFF, chasers_by_distance
from fuss_engine.rules import ALARM, AWAKE_LEVEL, CAUGHT, SPACE, TOP_LEVEL, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.coach.evaluation import Evaluator, Option
    from fuss_engine.rules import Position

    # The action, the alien to pass, the reason and its target.
    Advice = tuple[int, int | None, int, int | None]


def tip(
    coach: type[Evaluator],
    position: Position,
    turn: int,
    keep_going: Callable[[], bool] | None = None,
    followed: Advice | None = None,
    options: list[Option] | None = None,
) -> Advice | None:
    """The advice of `WinCoach`, `Hunter` or `Racer`, in a game that is not over.

    `followed` is the tip that the mover was given on their last turn, if they took its action.
    `options` saves time if they are known already. The answer is None as soon as `keep_going`
    returns False.
    """
    try:
        evaluator = coach(position, turn, keep_going)
        options = options or evaluator.options()
        house = followed[3] if followed and followed[2] == reasons.HEADS_FOR_HOUSE else None
        worth, action, passed, fatal = options[0]
        if house is None or not _is_wanted(evaluator, house) or position.after(action).outcome:
            reason = _plain_reason(evaluator, options[0], options)
            if not reason and (house := _destination(evaluator, action, len(options))) is not None:
                reason = reasons.HEADS_FOR_HOUSE, house
            return (action, passed) + (reason or _reason_to_move(position, action))
        for option in options:  # of near equals, keep the promise
            if option[0] < worth - (worth >> coach.slack):
                break
            if option[3] <= fatal and _nears(position, option[1], house):
                if option[1] >= ALARM and (reason := _plain_reason(evaluator, option, options)):
                    return option[1:3] + reason
                return option[1], option[2], reasons.HEADS_FOR_HOUSE, house
        return action, passed, reasons.CHANGES_PLAN, house
    except Interrupted:
        return None


def _plain_reason(
    evaluator: Evaluator, chosen: Option, options: list[Option]
) -> tuple[int, int | None] | None:
    """One that needs no look ahead."""
    _, action, _, fatal = chosen
    position, space = evaluator.position, action & SPACE
    acted, level = position.after(action), position.level(space)
    if acted.outcome == WON:
        return reasons.WINS, space
    if action >= ALARM:
        # Against the clock, a sleeping house's first alarm is for the win as well.
        wakes = level == AWAKE_LEVEL - 1 or (level < AWAKE_LEVEL and position.house_rules.dawn)
        if evaluator.for_points and not wakes:
            return reasons.SCORES, space
        return reasons.WAKES_HOUSE if level < AWAKE_LEVEL else reasons.BUILDS_SHELTER, space
    if 0 < fatal <= min([option[3] for option in options]):
        return reasons.LEAST_RISK, None
    return None


def _reason_to_move(position: Position, action: int) -> tuple[int, int | None]:
    acted, space = position.after(action), action & SPACE
    lead, new_lead = [chasers_by_distance(it, it.mover)[0][0] for it in (position, acted)]
    if position.level(space) >= AWAKE_LEVEL and new_lead < CLOSE:
        return reasons.TAKES_SHELTER, space
    return reasons.GETS_AWAY if new_lead > lead else reasons.LURES_ALIENS, None


def _destination(evaluator: Evaluator, action: int, evaluated: int) -> int | None:
    """Follow the coach's own advice with everyone else standing still, up to its next alarm.

    If that is too far to see, take the nearest of the houses that every step so far has neared.
    """
    position = evaluator.position
    houses = [house for house in range(position.board.reds) if _is_wanted(evaluator, house)]
    while True:
        evaluator.check_interrupt()
        houses = [house for house in houses if _nears(position, action, house)]
        position = position.after(action)
        actions = position.legal_actions()
        evaluated += len(actions)
        if not houses or position.outcome == CAUGHT:
            return None
        # A large board gets fewer options, for each is slow there.
        if action >= ALARM or evaluated > evaluator.look_ahead - position.board.size // 5:
            return min([(_turns(position, action & SPACE, house), house) for house in houses])[1]
        evaluator.position = position  # only the mover has moved, so the survey still holds
        options = []
        for action in actions:  # a comprehension would be one more call on the chip's short stack
            options.append(evaluator.evaluate(action, None))
        action = max(options)[1]


def _is_wanted(evaluator: Evaluator, house: int) -> bool:
    return evaluator.position.levels[house] < evaluator.wanted_level


def _nears(position: Position, action: int, house: int) -> bool:
    """Whether the action is an alarm on the house, or leaves fewer turns to it."""
    here = position.players[position.mover]
    if action >= ALARM:
        return here == house
    return _turns(position, action & SPACE, house) < _turns(position, here, house)


def _turns(position: Position, origin: int, house: int) -> int:
    """By the streets, with one jump if that is quicker."""
    near, far = position.board.distances(origin), position.board.distances(house)
    turns, reach, leave = near[house], [CUT_OFF] * (TOP_LEVEL + 1), [CUT_OFF] * (TOP_LEVEL + 1)
    for level, to_it, from_it in zip(position.levels, near, far):
        if level >= AWAKE_LEVEL:
            reach[level], leave[level] = min(reach[level], to_it), min(leave[level], from_it)
            turns = min(turns, reach[level] + 1 + leave[level])
    return turns
