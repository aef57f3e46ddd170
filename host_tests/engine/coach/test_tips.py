from collections import Counter
from itertools import permutations

import pytest

from fuss_engine import odds, rules
from fuss_engine.coach import reasons
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.tips import tip
from fuss_engine.coach.win_coach import WinCoach
from fuss_engine.rules import ALARM, KIND, SPACE
from fuss_tools.boards.files import find_board, read_board, shipped_paths
from fuss_tools.rating.games import play_game
from fuss_tools.records.setup import describe, read_setup
from support.boards import CASES
from support.muddles import muddles

BOARD_FILES = [*shipped_paths().values(), *sorted((CASES / "boards").glob("*.toml"))]
SOLO = find_board("solo")
both_coaches = pytest.mark.parametrize("coach", [WinCoach, Hunter])


def turns_to(position, origin, house):
    distance, levels = position.board.distance, position.levels
    houses = permutations(range(len(levels)), 2)
    pairs = [(a, b) for a, b in houses if levels[a] == levels[b] >= 2]
    jumping = [distance(origin, a) + 1 + distance(b, house) for a, b in pairs]
    return min([distance(origin, house), *jumping])


def makes_for(position, action, house):
    here = position.players[position.mover]
    if action & KIND == ALARM:
        return here == house
    return turns_to(position, action & SPACE, house) < turns_to(position, here, house)


def is_true(coach, position, action, passed, reason, target):
    distance, acted = position.board.distance, position.after(action, passed)
    here, there = position.players[position.mover], action & SPACE
    chasers = [position.aliens[alien] for alien in position.chasers(position.mover)]
    lead = [min(distance(alien, space) for alien in chasers) for space in (here, there)]
    alarm, level = action & KIND == ALARM, position.level(there)
    if reason == reasons.HEADS_FOR_HOUSE:
        wanted = position.levels[target] < (6 if coach is Hunter else 2)
        return not alarm and wanted and makes_for(position, action, target)
    if reason == reasons.LEAST_RISK:
        least = min(odds.risk(position, other)[0] for other in position.legal_actions())
        return 0 < odds.risk(position, action)[0] == least and target is None
    return {
        reasons.WINS: acted.outcome == rules.WON and target == there,
        reasons.WAKES_HOUSE: alarm and level < 2 and target == there,
        reasons.BUILDS_SHELTER: alarm and level >= 2 and target == there,
        reasons.SCORES: alarm and coach is Hunter and target == there,
        reasons.TAKES_SHELTER: not alarm and level >= 2 and lead[1] <= 2 and target == there,
        reasons.GETS_AWAY: lead[1] > lead[0] and target is None,
        reasons.LURES_ALIENS: not alarm and target is None,
    }[reason]


@both_coaches
@pytest.mark.parametrize("path", BOARD_FILES, ids=lambda path: path.stem)
def test_a_tip_is_legal_and_truthful_and_changes_nothing(coach, path):
    plan = read_board(path)
    for number, position in enumerate(muddles(plan, 50)):
        before = describe(plan, position)
        action, passed, *why = tip(coach, position, 9 * number)
        assert describe(plan, position) == before
        assert action in position.legal_actions()
        if passed is not None:
            assert position.can_pass() and passed in position.chasers(position.mover)
            assert position.after(action).outcome == rules.PLAYING
        assert is_true(coach, position, action, passed, *why), before


@both_coaches
@pytest.mark.parametrize("key", ["solo", "duo"])
def test_a_promise_is_kept_or_openly_given_up(coach, key):
    counts, last = Counter(), {}

    def follow(position, turn, _chance):
        followed = last.get(position.mover) if turn > 1 else None
        action, passed, reason, target = last[position.mover] = tip(
            coach, position, turn, None, followed
        )
        if followed and followed[2] == reasons.HEADS_FOR_HOUSE:
            house = followed[3]
            is_done = position.levels[house] >= (6 if coach is Hunter else 2)
            if not is_done and reason != reasons.WINS:
                counts[reason == reasons.CHANGES_PLAN] += 1
                assert target == house
                assert makes_for(position, action, house) == (reason != reasons.CHANGES_PLAN)
        return action, passed

    for seed in range(2 if coach is Hunter else 4):
        play_game(find_board(key), follow, seed)
    assert counts.total() > 50
    assert counts[True] < counts.total() / 3


def test_a_tip_names_the_house_where_the_walk_ends():
    position = read_setup(SOLO, {"players": ["oak"]}, "test")
    first = advice = tip(WinCoach, position, 0)
    while advice[0] & KIND != ALARM:
        position.act(advice[0])
        advice = tip(WinCoach, position, 0)
    assert first[2:] == (reasons.HEADS_FOR_HOUSE, advice[0] & SPACE)


@both_coaches
def test_it_gives_up_a_house_that_the_aliens_have_taken(coach):
    setup = {"players": ["shop"], "aliens": {"red": "yard", "blue": "yard"}}
    yard = SOLO.names.index("yard")
    followed = (SOLO.names.index("shop"), None, reasons.HEADS_FOR_HOUSE, yard)
    advice = tip(coach, read_setup(SOLO, setup, "test"), 0, None, followed)
    assert advice[2:] == (reasons.CHANGES_PLAN, yard) and advice[0] != yard


@both_coaches
def test_it_stops_at_any_call_even_while_looking_ahead(coach):
    position, calls = read_setup(SOLO, {"players": ["oak"]}, "test"), []
    assert tip(coach, position, 0, lambda: not calls.append(0)) == tip(coach, position, 0)
    assert len(calls) > len(position.legal_actions())
    for allowed in range(len(calls)):
        answers = iter([True] * allowed + [False])  # one call too many would raise
        assert tip(coach, position, 0, answers.__next__) is None
