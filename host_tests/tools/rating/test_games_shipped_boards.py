import statistics

import pytest

from fuss_tools.boards.files import find_board, shipped_paths
from fuss_tools.boards.keys import handheld_problems
from fuss_tools.devices import shipped_devices
from fuss_tools.files.paths import BOARDS
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import Tally, game_seed, play_game

# Saves know a board by these. Changing one strands the scores that people have stored.
IDENTITIES = {
    "bridges": "3753a0",
    "closes": "ae1fbd",
    "duo": "de0768",
    "lakeside": "19ea50",
    "old-town": "66d670",
    "orchard": "caae3f",
    "short-duo": "b14cd3",
    "short-solo": "424d9f",
    "solo": "dbc41e",
}
SHORT = ["short-solo", "short-duo"]


def rated(key, bot, games):
    plan, tally = find_board(key), Tally()
    for number in range(1, games + 1):
        tally.add(play_game(plan, BOTS[bot], game_seed(0, number)))
    return tally


def test_identities_never_change():
    assert {key: find_board(key).identity.hex() for key in shipped_paths()} == IDENTITIES


@pytest.mark.parametrize("key", IDENTITIES)
def test_it_suits_every_handheld(key, capsys):
    plan = find_board(key)
    assert handheld_problems(plan, shipped_devices()) == []
    assert len(plan.name) <= 16 and len(plan.title("hu")) <= 16
    assert capsys.readouterr().err == ""  # no unknown keys


@pytest.mark.parametrize("key", [key for key in IDENTITIES if key not in SHORT])
def test_a_full_board_has_ten_houses(key):
    plan = find_board(key)
    assert plan.reds == 10
    assert 24 <= len(plan.names) <= 36


def test_the_board_for_two_has_more_routes():
    solo, duo = find_board("solo"), find_board("duo")
    assert (solo.players, duo.players) == (1, 2)
    assert len(duo.streets) - len(duo.names) > len(solo.streets) - len(solo.names)


def test_care_alone_seldom_wins_the_main_board():
    assert 0.03 <= rated("solo", "careful", 200).wins / 200 <= 0.15


@pytest.mark.parametrize(("key", "players"), [("short-solo", 1), ("short-duo", 2)])
def test_care_alone_wins_a_short_board(key, players):
    plan, tally = find_board(key), rated(key, "careful", 100)
    assert plan.players == players and 4 <= plan.reds <= 6
    assert tally.wins >= 50
    assert 20 <= statistics.fmean(tally.lengths) <= 35


@pytest.mark.parametrize("key", IDENTITIES)
def test_the_coach_wins_about_as_often_as_the_docs_say(key):
    tally = rated(key, "coach", 25)
    assert tally.stalls == 0
    assert 100 * tally.wins / 25 == pytest.approx(documented_rates(key)[0], abs=25)


@pytest.mark.parametrize("key", IDENTITIES)
def test_the_files_win_rate_is_the_careful_bots_as_documented(key):
    assert find_board(key).win_rate == documented_rates(key)[1]
    assert rated(key, "careful", 50).wins * 2 == pytest.approx(find_board(key).win_rate, abs=15)


def documented_rates(key):
    page = (BOARDS.parent / "docs" / "coach.md").read_text(encoding="utf-8")
    lines = page.partition("## Win rates")[2].splitlines()
    row = next(line for line in lines if line.startswith(f"| `{key}` |"))
    return [int(cell.strip(" %")) for cell in row.split("|") if "%" in cell]
