import pytest
from PIL import Image

from fuss_engine import rules
from fuss_tools.boards.files import find_board
from fuss_tools.cli import main
from fuss_tools.rating import games
from fuss_tools.rating.bots import BOTS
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


def test_a_game_that_reaches_the_turn_limit_counts_as_stalled(monkeypatch, capsys):
    monkeypatch.setattr(games, "TURN_LIMIT", 3)
    assert "0 won, 0 caught, 2 stalled" in rate(capsys, "solo", "--games", 2)


def test_dash_is_kept_in_the_records(tmp_path, capsys):
    rate(capsys, "solo", "--bot", "random", "--games", 1, "--dash", "--records", tmp_path)
    assert read_record(tmp_path / "game-1.toml").start.house_rules.dash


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


def test_dawn_and_fewer_aliens_are_played_counted_and_recorded(fuss, tmp_path):
    words = "--dawn", 3, "--aliens", 3, "--bot", "racer", "--games", 2, "--records", tmp_path
    out = fuss("board", "rate", "duo", *words)[1]
    assert "with dawn after 3 turns and 3 aliens" in out and "2 ended at dawn" in out
    start = read_record(tmp_path / "game-1.toml").start
    assert (start.turns_left(), start.chasers(0), start.chasers(1)) == (3, [0, 1], [3])


def test_an_estate_is_rated_under_its_own_rules(fuss):
    assert " turns and 1 alien by" in fuss("board", "rate", "estate-1", "--games", 1)[1]


@pytest.mark.parametrize(
    ("board", "aliens", "message"),
    [("solo", 5, "takes 1 to 4, not 5"), ("duo", 1, "2 to 6, not 1")],
)
def test_a_count_of_aliens_that_the_board_cannot_have_is_refused(fuss, board, aliens, message):
    status, _, said = fuss("board", "rate", board, "--aliens", aliens)
    assert (status, "--aliens" in said, message in said) == (1, True, True)
