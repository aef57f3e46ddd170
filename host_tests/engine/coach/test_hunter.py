import statistics

import pytest

from fuss_engine import rules
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.hunter_features import DUO_FEATURES, SOLO_FEATURES, features
from fuss_engine.coach.survey import Survey
from fuss_engine.coach.weights import hunter_duo, hunter_solo, win_coach
from fuss_tools.boards.files import find_board
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import game_seed, play_game
from fuss_tools.records.setup import read_setup
from support.muddles import muddles

SOLO = find_board("solo")


@pytest.mark.parametrize(("key", "games", "least"), [("solo", 12, 45), ("duo", 6, 48)])
def test_it_makes_its_points(key, games, least):
    """So few games are worth ±12 points. The coach, which only wins, makes 34."""
    seeds = [game_seed(0, number) for number in range(1, games + 1)]
    ends = [play_game(find_board(key), BOTS["hunter"], seed).end() for seed in seeds]
    assert statistics.fmean(end.score() for end in ends) >= least
    assert rules.PLAYING not in [end.outcome for end in ends]


@pytest.mark.parametrize(
    ("level", "turn", "wins"), [(2, 0, False), (6, 0, True), (2, 490, True)], ids=str
)
def test_it_leaves_the_last_house_until_the_rest_are_full_or_the_night_is_long(level, turn, wins):
    levels = dict.fromkeys(SOLO.names[: SOLO.reds], level) | {"moon-5": 1}
    position = read_setup(SOLO, {"players": ["moon-5"], "levels": levels}, "test")
    action = Hunter(position, turn).options()[0][1]
    assert (position.after(action).outcome == rules.WON) == wins


@pytest.mark.parametrize(
    ("key", "learnt", "count"),
    [("solo", hunter_solo, SOLO_FEATURES), ("duo", hunter_duo, DUO_FEATURES)],
)
def test_its_weights_have_a_row_for_every_feature(key, learnt, count):
    pages, _, output_weights = learnt.NETWORK
    assert len(b"".join(pages)) == count * (len(output_weights) - 1)
    for position in muddles(find_board(key), 200):
        assert set(features(Survey(position), position)) <= set(range(count))


@pytest.mark.parametrize("learnt", [win_coach, hunter_solo, hunter_duo])
def test_no_page_of_weights_needs_over_2_kb_of_heap(learnt):
    assert max(map(len, learnt.NETWORK[0])) <= 2000
