import pytest

from fuss_engine import coach, rules
from fuss_engine.coach import evaluation
from fuss_engine.coach.hindsight import regret
from fuss_engine.coach.racer import Racer
from fuss_engine.house_rules import HouseRules
from fuss_tools.boards.files import find_board
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import game_seed, play_game
from support.plain_route import endgames, fewest_turns, with_turns_left

SOLO = find_board("solo")


def test_it_wins_half_its_games_on_solo_by_turn_60_and_scores_on_the_way():
    seeds = (game_seed(0, number) for number in range(1, 151))
    ends = [play_game(SOLO, BOTS["racer"], seed, HouseRules(dawn=60)).end() for seed in seeds]
    scores = [end.score() for end in ends if end.outcome == rules.WON]
    assert len(scores) >= 75
    assert sum(scores) / len(scores) > 36  # the least win is 35


@pytest.mark.parametrize(("key", "most_asleep"), [("estate-9", 3), ("estate-6", 2)])
def test_with_no_turn_to_spare_it_never_gives_up_the_win_for_a_point(key, most_asleep):
    tempted = 0
    for position in endgames(find_board(key), 60, most_asleep):
        here, players = position.players[position.mover], len(position.players)
        if 2 <= position.level(here) < 6:
            tempted += 1
            position = with_turns_left(position, fewest_turns(position, position.mover))
            action = Racer(position, 0).options()[0][1]
            if action == rules.ALARM + here:
                acted = position.after(action)
                assert fewest_turns(acted, (acted.mover + 1) % players) <= acted.turns_left()
    assert tempted >= 20


@pytest.mark.parametrize("key", ["estate-100", "estate-99"])
def test_an_option_is_worth_the_same_whichever_was_evaluated_before_it(key):
    game = play_game(find_board(key), BOTS["racer"], 1, HouseRules(dawn=80))
    assert len(game.turns) > 10
    for before, *_ in game.replay():
        for option in Racer(before, 0).options():
            assert Racer(before, 0).evaluate(*option[1:3]) == option


@pytest.mark.parametrize(("awake", "passes"), [(3, 6), (7, 2), (9, 1)])
def test_it_tries_fewer_passes_when_it_has_many_jumps_but_always_one(awake, passes, monkeypatch):
    monkeypatch.setattr(evaluation, "CLOSE", 99)  # so that every action has passes to try
    position = rules.Position(find_board("estate-99").board, house_rules=HouseRules(dawn=80))
    position.levels[:awake] = bytes([2] * awake)
    position.players[0] = 0
    options = Racer(position, 0).options()
    assert {action for _, action, _, _ in options} == set(position.legal_actions())
    assert sum(passed is not None for _, _, passed, _ in options) == passes


def test_it_spends_spare_turns_on_points_when_no_alien_is_near():
    estate = find_board("estate-1")
    few_aliens = HouseRules(dawn=30, resting=0b1110)
    ends = [play_game(estate, BOTS["racer"], seed, few_aliens).end() for seed in range(1, 11)]
    assert sum(end.outcome == rules.WON and end.score() >= 25 for end in ends) >= 7


def last_alarm(turns_left):
    position = rules.Position(SOLO.board, house_rules=HouseRules(dawn=turns_left))
    position.levels[:] = bytes([1] + [2] * 9)
    position.players[0] = 0
    return position


def test_the_public_advice_knows_the_time():
    assert coach.advise(last_alarm(1), 59) == (rules.ALARM, None, coach.WINS)


def test_the_first_alarm_on_a_sleeping_house_is_said_to_wake_it():
    position = last_alarm(2)
    position.levels[0] = 0
    assert coach.advise(position, 58) == (rules.ALARM, None, coach.WAKES_HOUSE)


def test_walking_away_from_the_last_alarm_is_the_whole_mistake():
    position = last_alarm(2)
    assert regret(Racer, position, position.legal_actions()[0], None)[0] >= 95


def test_nothing_is_a_mistake_once_it_is_too_late():
    position = rules.Position(SOLO.board, house_rules=HouseRules(dawn=5))
    assert {regret(Racer, position, action, None)[0] for action in position.legal_actions()} == {0}
