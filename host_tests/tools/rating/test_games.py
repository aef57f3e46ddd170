from collections import Counter

import pytest

from fuss_engine import die, odds
from fuss_tools.boards.files import find_board
from fuss_tools.rating import games
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import Tally, confidence_interval


@pytest.mark.parametrize(
    ("wins", "played", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_wilson_interval(wins, played, interval):
    assert confidence_interval(wins, played) == pytest.approx(interval, abs=1e-4)


def test_the_rolls_are_the_handhelds():
    record = games.play_game(find_board("solo"), BOTS["careful"], 7)
    faces = record.start.faces()
    assert [turn.roll for turn in record.turns[:15]] == [
        faces[die.roll(7, turn, 6)] for turn in range(15)
    ]


def test_the_careful_bot_always_takes_the_least_risk():
    for seed in range(5):
        for before, turn, _, _ in games.play_game(
            find_board("duo"), BOTS["careful"], seed
        ).replay():
            risks = {action: odds.risk(before, action) for action in before.legal_actions()}
            assert risks[turn.action] == min(risks.values())


def test_the_tally_notes_where_the_caught_player_stood():
    tally, plan, expected = Tally(), find_board("duo"), Counter()
    for seed in range(30):
        record = games.play_game(plan, BOTS["random"], seed)
        tally.add(record)
        end = record.end()
        expected[end.players[end.capture[0]]] += 1
    assert tally.captures == expected
