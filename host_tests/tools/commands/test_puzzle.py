import itertools
import json
import math
import sys
import tomllib

import pytest
import tomli_w

from fuss_tools.boards.files import find_board
from fuss_tools.puzzles.finder import try_endgames
from fuss_tools.puzzles.prover import Prover
from fuss_tools.puzzles.puzzle import has_theme, obvious_actions, read_puzzle, solve
from fuss_tools.puzzles.shipped import shipped_paths
from support.plain_prover import PlainProver, obvious, plain_puzzle

# Two ways of two streets each lead from the north to the house in the south.
DIAMOND = {
    "format": 1,
    "name": "Diamond",
    "players": 1,
    "start": "north",
    "entry": "gate",
    "ufo": [0, 0],
    "red": ["south"],
    "streets": [["south", "west", "north", "east", "south"], ["gate", "lane", "road", "north"]],
    "spaces": {
        "gate": [1, 0],
        "lane": [1, 1],
        "road": [1, 2],
        "north": [1, 3],
        "west": [0, 4],
        "east": [2, 4],
        "south": [1, 5],
    },
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def written(folder):
    def write(name="p.toml", player="north", aliens=None, **keys):
        setup = {"players": [player], "aliens": aliens or {}, "levels": {"south": 1}}
        table = {"format": 1, "board": DIAMOND, "within": 2, "turns": [], "setup": setup, **keys}
        (folder / name).write_text(tomli_w.dumps({k: v for k, v in table.items() if v is not None}))
        return name

    return write


@pytest.fixture
def fast_clock(monkeypatch):
    """A hundredth of a second passes at each look."""
    ticks = itertools.count()
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 100)


@pytest.mark.parametrize(
    ("keys", "status", "verdict"),
    [
        ({"player": "west"}, 0, 'sound and obvious: only "move south" always wins in 2 turns'),
        ({}, 1, "not sound: it cannot be won in 2 turns, even with no aliens about"),
        (
            {"within": 3},
            1,
            'not sound: 2 first actions win, and only one may: "move east" or "move west"',
        ),
        (
            {"player": "west", "within": 3},
            1,
            'not sound: it can always be won in fewer turns: in 2, with "move south"',
        ),
        (
            {"player": "west", "aliens": {"red": "east"}},
            1,
            "not sound: it cannot always be won in 2 turns: the aliens can stop every first action",
        ),
    ],
)
def test_check_proves_a_puzzle_or_says_why_it_is_not_sound(fuss, written, keys, status, verdict):
    assert fuss("puzzle", "check", written(**keys)) == (status, f"p.toml: {verdict}\n", "")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"within": None}, "within: this key is missing"),
        ({"within": 13}, "within: must be a whole number from 1 to 12, not 13"),
        ({"within": 0}, "within: must be a whole number from 1 to 12, not 0"),
        ({"within": True}, "within: must be a whole number"),
        ({"within": "2"}, "within: must be a whole number"),
        ({"id": 256}, "id: must be a whole number from 0 to 255"),
        ({"turns": ["move west, red"]}, "turns: a puzzle has none"),
        ({"player": "nort"}, 'did you mean "north"'),
    ],
)
def test_a_bad_file_is_named_and_the_others_are_still_checked(fuss, written, keys, message):
    status, out, said = fuss("puzzle", "check", written(**keys), written("good.toml", "west"))
    assert (status, out.startswith("good.toml: sound")) == (1, True)
    assert said.startswith("fuss: p.toml: ")
    assert message in said


def test_check_stops_at_its_limit_of_time(fuss, fast_clock):
    status, out, _ = fuss("puzzle", "check", "--seconds", 1, shipped_paths()[-1][1])
    assert status == 1
    assert "undecided: stopped at the limit of 1 second; raise --seconds" in out


def test_replay_reads_a_puzzle_with_no_warning(fuss):
    paths = [path for _, path in shipped_paths()[::11]]
    status, out, said = fuss("replay", "--json", *paths)
    assert (status, said) == (0, "")
    assert [json.loads(line)["outcome"] for line in out.splitlines()] == ["playing"] * len(paths)


def test_what_find_prints_is_sound_and_not_obvious_by_the_plain_rules(fuss, folder):
    status, out, _ = fuss("puzzle", "find", "solo", "--within", 5)
    (folder / "found.toml").write_text(out)
    game, turns = plain_puzzle(folder / "found.toml")
    (answer,) = PlainProver().solutions(game, turns)
    assert (status, turns, PlainProver().wins(game, 4)) == (0, 5, False)
    assert answer not in obvious(game)
    assert "sound and not obvious" in fuss("puzzle", "check", "found.toml")[1]


def test_find_writes_files_again_but_never_over_an_edited_one(fuss, folder):
    words = "puzzle find short-duo --within 3 --theme shelter --count 3 --out found"
    first = fuss(*words.split())
    paths = sorted((folder / "found").iterdir())
    assert (first[0], len(paths), fuss(*words.split())) == (0, 3, first)
    for path in paths:
        puzzle = read_puzzle(path)
        assert puzzle.within == 3
        assert has_theme("shelter", puzzle, solve(puzzle, Prover()))
    edited = "# my notes\n" + paths[0].read_text()
    paths[0].write_text(edited)
    status, _, said = fuss(*words.split())
    assert (status, "left as it is" in said, paths[0].read_text()) == (1, True, edited)


def test_all_that_the_search_finds_is_sound():
    tried = try_endgames(find_board("short-duo"), [3, 4], None, seed=0, deadline=math.inf)
    for puzzle in itertools.islice(filter(None, tried), 12):
        action, _ = solve(puzzle, Prover())
        assert action not in obvious_actions(puzzle.start)


def test_a_puzzle_on_a_board_of_ones_own_carries_the_board(fuss, folder):
    board = tomllib.loads((shipped_paths()[0][1].parents[1] / "solo.toml").read_text("utf-8"))
    (folder / "mine.toml").write_text(tomli_w.dumps({**board, "name": "Mine"}), "utf-8")
    _, out, _ = fuss("puzzle", "find", "mine.toml")
    assert tomllib.loads(out)["board"]["name"] == "Mine"


def test_find_shows_progress_and_stops_at_its_limit(fuss, folder, fast_clock, monkeypatch):
    (folder / "diamond.toml").write_text(tomli_w.dumps(DIAMOND))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True, raising=False)
    status, out, said = fuss("puzzle", "find", "diamond.toml", "--theme", "jumps", "--seconds", 1)
    assert (status, out, "0 found" in said) == (1, "", True)
    assert "stopped at the limit of 1 second, with 0 of 1 puzzle found" in said


def test_find_refuses_passing_for_one_player(fuss):
    status, _, said = fuss("puzzle", "find", "solo", "--theme", "passing")
    assert (status, "needs a board for two" in said) == (1, True)
