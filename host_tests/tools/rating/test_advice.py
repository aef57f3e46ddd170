"""What `fuss board rate` says beyond its figures."""

import re
from collections import Counter
from pathlib import Path

import pytest
import tomli_w

from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_tools.boards.files import find_board
from fuss_tools.boards.keys import street_problems
from fuss_tools.rating.advice import Rating, added_streets, advice, possible_streets
from fuss_tools.rating.games import Tally
from support.boards import grid, plan_of

# A loop that lacks one street, so that its last house is at a dead end.
HORSESHOE = {
    **grid(7, 3, "Horseshoe"),
    "start": "s3-2",
    "entry": "s0-0",
    "red": ["s2-1", "s6-2", "s5-0"],
    "streets": [
        [f"s{x}-0" for x in range(7)] + ["s6-1"] + [f"s{x}-2" for x in range(6, 1, -1)] + ["s2-1"]
    ],
}
HORSESHOE["spaces"] = {name: HORSESHOE["spaces"][name] for name in HORSESHOE["streets"][0]}


@pytest.fixture
def rate(fuss, tmp_path):
    def run(board, *words):
        if isinstance(board, dict):
            (tmp_path / "board.toml").write_text(tomli_w.dumps(board))
            board = tmp_path / "board.toml"
        status, out, said = fuss("board", "rate", board, *words)
        assert (status, said) == (0, "")
        return " ".join(out.split())

    return run


def wins(text):
    return int(re.search(r"Games (\d+) won", text)[1])


def test_the_coach_and_a_beginner_mostly_win_the_board_to_start_from(fuss, rate, tmp_path):
    fuss("board", "new", tmp_path / "new.toml")
    text = rate(tmp_path / "new.toml", "--games", 50)
    assert wins(text) >= 35
    assert "no harder than the easiest shipped board" in text
    assert "Try For a harder board" in text


def test_a_board_is_placed_among_the_shipped_ones_by_the_figure_in_their_files(rate):
    text = rate("short-duo", "--bot", "careful", "--games", 20)
    assert f"The careful bot wins {find_board('short-duo').win_rate}%: between lakeside" in text
    assert 'and short-solo (75%). As win_rate, the menu calls that "easy"' in text


def test_the_advised_street_helps_as_much_as_is_said(rate):
    options = "--bot", "careful", "--games", 50
    text = rate(HORSESHOE, *options)
    *street, percent = re.search(r'Add the street \["(.+?)", "(.+?)"\].+?(\d+)%', text).groups()
    mended = rate({**HORSESHOE, "streets": [*HORSESHOE["streets"], street]}, *options)
    assert 2 * wins(mended) == int(percent) > 2 * wins(text) + 10


def test_the_spaces_with_most_captures_are_named():
    plan = plan_of(HORSESHOE)
    counts = {"s1-0": 1, "s2-1": 5, "s3-0": 2, "s4-0": 3}
    tally = Tally(captures=Counter({plan.names.index(name): n for name, n in counts.items()}))
    assert next(advice(Rating(plan, "coach", 0, BOOK_RULES, tally))) == (
        "Captures",
        'Of 11, most are on "s2-1" (5, a dead end), "s4-0" (3), "s3-0" (2).',
    )


def test_only_streets_that_a_handheld_can_play_are_tried():
    plan = plan_of(HORSESHOE)
    named = {frozenset(plan.names[end] for end in street) for street in possible_streets(plan)}
    assert {"s2-0", "s2-1"} in named
    assert {"s2-0", "s2-2"} not in named  # through a space
    assert {"s0-0", "s2-0"} not in named  # along a street
    for change in added_streets(plan, Counter()):
        assert list(street_problems(change.plan)) == []


def test_games_with_a_house_rule_suggest_no_medals():
    tally = Tally(won_scores=[30] * 20, lengths=[40] * 20)
    lines = advice(Rating(find_board("short-solo"), "hunter", 0, HouseRules(dash=True), tally))
    assert next(lines)[1].endswith("--bot hunter, without house rules, suggests the scores.")


def test_too_few_games_give_no_advice(rate):
    assert rate(HORSESHOE, "--games", 3).endswith("Advice needs --games 20 or more")


def test_a_street_that_beginners_lose_gets_a_gentle_game_and_no_advice_to_make_it_harder(rate):
    street = Path(__file__).parents[2] / "firmware" / "positions" / "one-real-street.toml"
    said = rate(street, "--games", 20, "--aliens", 4, "--bot", "careful")
    assert re.search(r"Against 1 alien \(--aliens 1\), the careful bot wins [56]\d%", said)
    mostly_won = Tally(won_scores=[35] * 20, lengths=[50] * 20)
    headings = dict(advice(Rating(find_board("solo"), "coach", 0, BOOK_RULES, mostly_won)))
    assert ("Gentle" in headings, "Try" in headings) == (True, False)


def test_a_beginners_chances_are_given_under_the_rules_that_were_rated():
    tally = Tally(lengths=[5] * 20, dawns=20)
    lines = dict(advice(Rating(find_board("solo"), "coach", 0, HouseRules(dawn=5), tally)))
    assert lines["Beginner"] == "The careful bot wins 0% of 200 games under these house rules."
    assert "Gentle" not in lines  # fewer aliens give no more time
