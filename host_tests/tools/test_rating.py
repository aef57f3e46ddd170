import io
import random
import runpy
from collections import Counter

import pytest
from PIL import Image

from fuss_engine import die, odds, rules
from fuss_engine.coach.evaluation import CERTAIN, estimate
from fuss_engine.coach.win_coach import FEATURES
from fuss_tools.boards.files import find_board
from fuss_tools.cli import main
from fuss_tools.rating import games, tune
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.learner import Experience, Learner
from fuss_tools.rating.plot import plot_png
from fuss_tools.rating.practice import Move, reshuffled
from fuss_tools.rating.tally import Tally, confidence_interval
from fuss_tools.records.files import read_record

PAIR_OF_SPACES = """
format = 1
name = {name}
players = 1
start = "home"
entry = "gate"
ufo = [2, 0]
red = ["home"]
streets = [["home", "gate"]]
spaces = {{ home = [0, 0], gate = [1, 0] }}
"""


def rate(capsys, *words):
    assert main(["board", "rate", *map(str, words)]) == 0
    printed = capsys.readouterr()
    assert printed.err == ""  # no progress bar off a terminal
    return printed.out


@pytest.mark.parametrize(
    ("wins", "played", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_wilson_interval(wins, played, interval):
    assert confidence_interval(wins, played) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("board", ["short-solo", "short-duo"])
def test_the_records_replay_to_the_printed_figures(bot, board, tmp_path, capsys):
    printed = rate(capsys, board, "--bot", bot, "--games", 3, "--records", tmp_path / "new")
    records = [read_record(tmp_path / "new" / f"game-{number}.toml") for number in (1, 2, 3)]
    wins = [record.end().outcome for record in records].count(rules.WON)
    assert f"Win rate  {wins / 3:.1%}" in printed
    assert f"{wins} won, {3 - wins} caught, 0 stalled" in printed
    assert f"Score     mean {sum(record.end().score() for record in records) / 3:.1f}" in printed
    assert f"Turns     mean {sum(len(record.turns) for record in records) / 3:.1f}" in printed


def test_a_seed_repeats_its_games_and_another_does_not(capsys):
    runs = [rate(capsys, "solo", "--bot", "careful", "--games", 9, "--seed", s) for s in (1, 1, 2)]
    assert runs[0] == runs[1]
    assert runs[0].splitlines()[1:] != runs[2].splitlines()[1:]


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


def test_a_game_that_reaches_the_turn_limit_counts_as_stalled(monkeypatch, capsys):
    monkeypatch.setattr(games, "TURN_LIMIT", 3)
    assert "0 won, 0 caught, 2 stalled" in rate(capsys, "solo", "--games", 2)


def test_dash_is_kept_in_the_records(tmp_path, capsys):
    rate(capsys, "solo", "--bot", "random", "--games", 1, "--dash", "--records", tmp_path)
    assert read_record(tmp_path / "game-1.toml").start.dash


@pytest.mark.parametrize(
    "words",
    [["--games", "0"], ["--games", "ten"], ["--seed", "-1"], ["--seed", "9" * 12], ["--bot", "x"]],
)
def test_bad_options_are_refused_by_name(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["board", "rate", "solo", *words])
    assert f"argument {words[0]}:" in capsys.readouterr().err


def test_unusable_places_are_refused_before_any_game(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["board", "rate", "solo", "--plot", str(tmp_path)]) == 1
    assert main(["board", "rate", "solo", "--records", str(tmp_path / "file")]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "is a folder" in printed.err and "is a file" in printed.err


@pytest.mark.parametrize("name", ['""', '"\\u001b[31m[/] ../Őz {red} 🛸\\n' + "w" * 500 + '"'])
def test_any_name_can_be_printed_plotted_and_recorded(name, tmp_path, capsys):
    board = tmp_path / "odd.toml"
    board.write_text(PAIR_OF_SPACES.format(name=name), encoding="utf-8")
    printed = rate(
        capsys,
        board,
        "--games",
        2,
        "--no-advice",
        "--plot",
        tmp_path / "p.png",
        "--records",
        tmp_path,
    )
    assert "\x1b" not in printed and len(printed.splitlines()) == 5
    with Image.open(tmp_path / "p.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (1280, 600))
    assert read_record(tmp_path / "game-2.toml").plan.name == find_board(str(board)).name


def test_the_tally_notes_where_the_caught_player_stood():
    tally, plan, expected = Tally(), find_board("duo"), Counter()
    for seed in range(30):
        record = games.play_game(plan, BOTS["random"], seed)
        tally.add(record)
        end = record.end()
        expected[end.players[end.capture[0]]] += 1
    assert tally.captures == expected


def test_the_plot_marks_captures_where_they_happen():
    def marked_columns(name):
        tally = Tally([], [3], [5], Counter([plan.names.index(name)]))
        picture = Image.open(io.BytesIO(plot_png(plan, "coach", tally)))
        return [x for x in range(600, 1280) if picture.getpixel((x, 355)) == (240, 168, 48)]

    plan = find_board("duo")
    assert max(marked_columns("west-5")) < 700
    assert min(marked_columns("east-5")) > 1150


def test_a_reshuffled_board_keeps_its_streets():
    def drawn(plan):
        return {frozenset((plan.points[a], plan.points[b])) for a, b in plan.streets}

    plan = find_board("solo")
    other = reshuffled(plan, random.Random(0))
    assert drawn(other) == drawn(plan)
    assert set(other.points[:10]) != set(plan.points[:10])


def test_the_learner_finds_what_a_move_is_worth():
    won, gamble = Move([], 1, False), Move([2], 0.5, False)
    experience = Experience.of([[Move([1], 1, False), gamble, won], [Move([3], 1, False), won]])
    learner = Learner(0)
    for rate in (0.01, 0.001):
        learner.study([experience], rate)
    chances = [estimate([n], learner.network()) / CERTAIN for n in (1, 2, 3)]
    assert chances == pytest.approx([0.5, 0.99, 0.99], abs=0.03)


def test_the_tuner_writes_a_module_of_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(tune, "_MOVES_A_ROUND", 100)
    for name in ("a.py", "b.py"):
        tune.main(["--rounds", "2", "--out", str(tmp_path / name)])
    pages, _, votes = runpy.run_path(str(tmp_path / "a.py"))["NETWORK"]
    assert len(b"".join(pages)) == FEATURES * (len(votes) - 1)
    assert (tmp_path / "a.py").read_text() == (tmp_path / "b.py").read_text()
