import weakref

import pytest

from fuss_engine import rules
from fuss_engine.route import turns_to_win
from fuss_engine.too_late import fewest_turns as lower_bound
from fuss_engine.too_late import is_too_late
from fuss_tools.boards.files import find_board
from support.boards import KITE
from support.plain_route import endgames, fewest_turns, with_turns_left


@pytest.fixture(scope="module", params=[("estate-9", 120, 3), ("estate-6", 60, 2)], ids=str)
def solved(request):
    key, count, most_asleep = request.param
    positions = endgames(find_board(key), count, most_asleep)
    return [(position, fewest_turns(position, position.mover)) for position in positions]


def test_the_truth_lies_between_the_bound_and_the_route(solved):
    for position, fewest in solved:
        assert lower_bound(position) <= fewest <= turns_to_win(position, position.mover)


def test_a_game_that_can_just_be_won_is_never_called_too_late(solved):
    assert not any(is_too_late(with_turns_left(position, fewest)) for position, fewest in solved)


def test_a_game_that_is_one_turn_short_is_nearly_always_seen_to_be(solved):
    short = [with_turns_left(position, fewest - 1) for position, fewest in solved if fewest > 1]
    assert sum(map(is_too_late, short)) >= 0.85 * len(short)


def test_the_search_holds_few_whole_positions_for_the_chip_has_no_room(solved, monkeypatch):
    copy, alive, counts = rules.Position.copy, weakref.WeakSet(), []

    def counted(position):
        alive.add(made := copy(position))
        counts.append(len(alive))
        return made

    short = [with_turns_left(position, fewest - 1) for position, fewest in solved if fewest > 1]
    monkeypatch.setattr(rules.Position, "copy", counted)
    for position in short:
        is_too_late(position)
    assert max(counts) == 3  # the one in hand, its last successor and its next


def test_aliens_in_the_way_do_not_count():
    position = with_turns_left(rules.Position(KITE.board), 0)
    position = with_turns_left(position, fewest_turns(position, 0))
    position.aliens = [0, 0, 1, 1]
    assert not is_too_late(position)


def test_a_jump_shortens_the_route():
    plan = find_board("solo")
    position = rules.Position(plan.board)
    position.levels[:] = bytes([2] * plan.reds)
    position.levels[plan.names.index("elm-2")] = 1
    position.players[0] = plan.names.index("moon-5")
    assert turns_to_win(position, 0) == 4  # to the bakery or elm-4, two steps, and the alarm
