"""The prover against a search of every line by the plain rules."""

import random
import tomllib
from collections import Counter

import pytest

from fuss_tools.files.paths import BOARDS
from fuss_tools.puzzles import prover as prover_module
from fuss_tools.puzzles.prover import Prover
from fuss_tools.puzzles.puzzle import (
    THEMES,
    Puzzle,
    choice_text,
    has_theme,
    obvious_actions,
    read_puzzle,
)
from fuss_tools.records.record import action_text
from fuss_tools.records.setup import read_setup
from support.boards import CASES, plan_of
from support.plain_prover import PlainProver, obvious, plain_game
from support.plain_rules import COLOURS


def endgame(board, chance):
    spaces, pair = sorted(board["spaces"]), board["players"] == 2
    levels = {house: chance.randint(2, 4) for house in board["red"]}
    setup = {
        "players": chance.choices(spaces, k=board["players"]),
        "aliens": {c: chance.choice([*spaces, *["ufo"] * 9]) for c in COLOURS[: 6 if pair else 4]},
        "levels": {**levels, chance.choice(board["red"]): chance.choice((0, 1, 1))},
        "dash": chance.random() < 0.3,
    }
    if pair:
        setup["chasing"] = dict(zip(COLOURS, chance.sample([1, 2] * 5, 6), strict=True))
        setup.update(first=chance.randint(1, 2), panic=chance.randint(0, 1))
    return setup


@pytest.mark.parametrize(("name", "turns", "games"), [("kite", 4, 200), ("kite-duo", 4, 100)])
def test_it_finds_the_same_first_actions_as_a_search_that_skips_nothing(name, turns, games):
    board = tomllib.loads((CASES / "boards" / f"{name}.toml").read_text())
    plan, chance, counts = plan_of(board), random.Random(1), Counter()
    for _ in range(games):
        setup = endgame(board, chance)
        position, plain = read_setup(plan, setup, "setup"), plain_game(board, setup)
        found = [choice_text(plan, choice) for choice in Prover().solutions(position, turns)]
        assert sorted(found) == sorted(PlainProver(prune=False).solutions(plain, turns)), setup
        assert {action_text(plan, a) for a in obvious_actions(position)} == set(obvious(plain))
        counts[min(len(found), 2)] += 1
    assert min(counts[0], counts[1], counts[2]) >= 5


def lane(players, houses="j"):
    """Three spaces to the last house, and the aliens far behind."""
    names = "abcdefghij"
    plan = plan_of(
        {
            "format": 1,
            "name": "Lane",
            "players": players,
            "start": "g",
            "entry": "a",
            "ufo": [0, 1],
            "red": list(houses),
            "streets": [list(names)],
            "spaces": {name: [x, 0] for x, name in enumerate(names)},
        }
    )
    return plan, read_setup(plan, {"levels": {"j": 1}}, "setup")


def test_a_plain_walk_has_no_theme():
    plan, start = lane(1)
    (answer,) = Prover().solutions(start, 4)
    assert not any(has_theme(theme, Puzzle(plan, start, 4), answer) for theme in THEMES)


def test_each_of_two_players_turns_counts():
    assert [Prover().fewest_turns(lane(players)[1], 9) for players in (1, 2)] == [4, 7]


def test_a_full_cache_is_dropped_and_the_answer_stays(monkeypatch):
    monkeypatch.setattr(prover_module, "_CACHE_SIZE", 5)
    prover = Prover()
    assert prover.fewest_turns(lane(1)[1], 9) == 4
    assert len(prover._wins) <= 5


def test_an_alarm_on_a_sleeping_house_is_nearer_than_a_move_onto_one():
    plan, start = lane(1, houses="ghj")
    assert [action_text(plan, action) for action in obvious_actions(start)] == ["alarm"]


def test_what_is_known_with_a_panic_token_is_not_taken_for_granted_without():
    puzzle, prover = read_puzzle(BOARDS / "puzzles" / "passing-02.toml"), Prover()
    assert prover.wins(puzzle.start, puzzle.within)
    puzzle.start.panic = 0
    assert not prover.wins(puzzle.start, puzzle.within)
