"""Looking for the one small change that makes a board easiest."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from fuss_tools.boards.keys import street_problems
from fuss_tools.boards.plan import Plan

Street = tuple[int, int]
Trial = Callable[[Plan, range], int]  # how many of the games with these numbers are won

_MOST_TRIED = 16


@dataclass(frozen=True)
class Change:
    advice: str
    plan: Plan


def added_streets(plan: Plan, captures: Counter[int]) -> list[Change]:
    def priority(street: Street) -> float:
        """Highest for a shortcut that saves many steps, near where games are lost."""
        distance = plan.board.distance
        near = sum(n / (1 + min(distance(at, end) for end in street)) for at, n in captures.items())
        return near * min(distance(*street), 5)

    return [
        Change(f'Add the street ["{plan.names[a]}", "{plan.names[b]}"]', _with_street(plan, (a, b)))
        for a, b in sorted(possible_streets(plan), key=priority, reverse=True)[:_MOST_TRIED]
    ]


def moved_places(plan: Plan) -> list[Change]:
    """A start nearer the entry, whose houses are soon unsafe, or an entry far from the houses."""
    distance = plan.board.distance
    spaces = [space for space in range(len(plan.names)) if space not in (plan.start, plan.entry)]
    starts = sorted(spaces, key=lambda space: distance(space, plan.entry))
    entries = sorted(
        spaces, key=lambda space: -sum(distance(space, red) for red in range(plan.reds))
    )
    half = _MOST_TRIED // 2
    return [
        *(Change(f'Set start = "{plan.names[s]}"', replace(plan, start=s)) for s in starts[:half]),
        *(Change(f'Set entry = "{plan.names[s]}"', replace(plan, entry=s)) for s in entries[:half]),
    ]


def _with_street(plan: Plan, street: Street) -> Plan:
    return replace(plan, streets=tuple(sorted((*plan.streets, street))))


def possible_streets(plan: Plan) -> Iterator[Street]:
    """Those that keep the board valid, and give a handheld no new problem."""
    known = set(street_problems(plan))
    for street in itertools.combinations(range(len(plan.names)), 2):
        has_room = all(len(plan.neighbours[end]) < 4 for end in street)
        if has_room and street not in plan.streets and not _runs_over_a_space(plan, street):
            problems = street_problems(_with_street(plan, street))
            if all(problem in known for problem in problems):
                yield street


def _runs_over_a_space(plan: Plan, street: Street) -> bool:
    """Whether it would cross a space, or overlap a street that leaves one of its ends."""
    for start, end in (street, street[::-1]):
        x, y = plan.points[start]
        across, down = plan.points[end][0] - x, plan.points[end][1] - y
        for space, (other_x, other_y) in enumerate(plan.points):
            ahead = (other_x - x) * across + (other_y - y) * down
            in_line = space != end and ahead > 0 and (other_x - x) * down == (other_y - y) * across
            if in_line and (ahead < across**2 + down**2 or space in plan.neighbours[start]):
                return True
    return False


def successive_halving(changes: list[Change], trial: Trial, games: int) -> Change | None:
    """The best change. Each round shares `games` among those left, and drops the worse half."""
    wins: Counter[Change] = Counter()
    numbers = range(0)
    while len(changes) > 1:
        numbers = range(numbers.stop, numbers.stop + max(1, games // len(changes)))
        for change in changes:
            wins[change] += trial(change.plan, numbers)
        changes = sorted(changes, key=lambda change: -wins[change])[: (len(changes) + 1) // 2]
    return changes[0] if changes else None
