import pytest

from fuss_tools.boards.files import find_board
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import play_game
from fuss_tools.records.files import read_record, record_text
from fuss_tools.records.recording import RecordFile

SOLO = find_board("solo")
FIRST, SECOND = (play_game(SOLO, BOTS["careful"], seed) for seed in (1, 2))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.toml"


def games_beside(path):
    return {file.name: read_record(file).turns for file in path.parent.iterdir()}


@pytest.fixture
def rate(fuss, tmp_path):
    words = ["board", "rate", "solo", "--bot", "random", "--games", 1, "--no-advice"]
    return lambda seed: fuss(*words, "--records", tmp_path, "--seed", seed)


def test_rating_keeps_a_played_game_and_replaces_only_its_own(rate, tmp_path):
    RecordFile(path := tmp_path / "game-1.toml").save(FIRST)
    assert "as game-1.1.toml" in rate(1)[1]
    first_rated = path.read_bytes()
    assert "kept" not in rate(2)[1]
    assert path.read_bytes() != first_rated
    assert sorted(games_beside(path)) == ["game-1.1.toml", "game-1.toml"]
    assert games_beside(path)["game-1.1.toml"] == FIRST.turns


def test_rating_leaves_a_bots_game_that_was_edited(rate, tmp_path):
    rate(1)
    *opening, _, end = (path := tmp_path / "game-1.toml").read_text().splitlines(keepends=True)
    path.write_text(shortened := "".join([*opening, end]))
    assert (rate(2)[0], path.read_text()) == (1, shortened)


def test_rating_makes_an_earlier_releases_records_again_without_a_copy(rate, tmp_path):
    rate(1)
    (path := tmp_path / "game-1.toml").write_text(record_text(read_record(path)))
    assert (rate(1)[0], list(games_beside(path))) == (0, ["game-1.toml"])
