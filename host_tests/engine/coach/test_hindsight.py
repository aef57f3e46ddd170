import pytest

from fuss_engine import rules
from fuss_engine.coach.hindsight import regret
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.win_coach import WinCoach
from fuss_tools.boards.files import find_board
from fuss_tools.records.setup import read_setup
from support.muddles import muddles

SOLO, DUO = find_board("solo"), find_board("duo")
both_coaches = pytest.mark.parametrize("coach", [WinCoach, Hunter])


@both_coaches
def test_the_best_option_costs_nothing_and_is_named_for_every_other(coach):
    for position in muddles(DUO, 12):
        options = coach(position, 0).options()
        assert regret(coach, position, *options[0][1:3]) == (0, options)
        for action in position.legal_actions():
            fell, offered = regret(coach, position, action, None)
            assert 0 <= fell <= 100
            assert offered == options


@both_coaches
def test_walking_into_an_alien_costs_everything(coach):
    position = read_setup(SOLO, {"players": ["shop"], "aliens": {"red": "gate"}}, "test")
    assert regret(coach, position, SOLO.names.index("gate"), None)[0] == 100


def test_it_finds_the_step_into_a_trap_that_had_no_risk_yet():
    aliens = {"red": "elm-3", "yellow": "elm-3", "green": "gate", "blue": "gate"}
    levels = {"elm-2": 2, "moon-5": 2}
    trapped = read_setup(SOLO, {"players": ["elm-2"], "aliens": aliens, "levels": levels}, "test")
    fell, options = regret(WinCoach, trapped, rules.ALARM + SOLO.names.index("elm-2"), None)
    assert fell > 50 and options[0][1] == rules.JUMP + SOLO.names.index("moon-5")


def test_it_counts_the_pass_that_was_not_made():
    aliens = {"red": "west-4", "blue": "west-2", "black": "west-2"}
    position = read_setup(DUO, {"players": ["west-3", "east-6"], "aliens": aliens}, "test")
    alarm = rules.ALARM + DUO.names.index("west-3")
    fell, options = regret(WinCoach, position, alarm, None)
    assert fell > 20 and options[0][1:3] == (alarm, rules.RED)


def test_winning_at_once_is_no_mistake_unless_points_count():
    levels = dict.fromkeys(SOLO.names[: SOLO.reds], 2) | {"moon-5": 1}
    position = read_setup(SOLO, {"players": ["moon-5"], "levels": levels}, "test")
    win = rules.ALARM + SOLO.names.index("moon-5")
    fell, options = regret(WinCoach, position, win, None)
    assert (fell, options[0][1:3]) == (0, (win, None))
    assert regret(Hunter, position, win, None)[0] > 20


def test_it_can_be_interrupted():
    position = rules.Position(SOLO.board)
    assert regret(WinCoach, position, position.legal_actions()[0], None, lambda: False) is None
