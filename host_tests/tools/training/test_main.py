import runpy

import pytest

from fuss_engine.coach.weights import hunter_duo, hunter_solo, win_coach
from fuss_tools.training import learner
from fuss_tools.training.__main__ import main


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.setattr(learner, "_BOARDS_PER_ROUND", 2)
    monkeypatch.setattr(learner, "_TURNS_PER_BOARD", 40)

    def run(words):
        main(["--rounds", "2", "--out", str(tmp_path / "net.py"), *words.split()])
        return runpy.run_path(str(tmp_path / "net.py"))["NETWORK"]

    return run


@pytest.mark.parametrize(
    ("words", "shipped"),
    [("win", win_coach), ("points", hunter_solo), ("points --players 2", hunter_duo)],
)
def test_it_writes_a_network_of_the_shipped_size(train, words, shipped):
    pages, _, output_weights = train(f"--goal {words}")
    assert list(map(len, pages)) == list(map(len, shipped.NETWORK[0]))
    assert len(output_weights) == len(shipped.NETWORK[2])


def test_the_weights_depend_on_the_seed_and_not_on_the_processes(train):
    first = train("--goal win --processes 1")
    assert train("--goal win --processes 2") == first
    assert train("--goal win --seed 1") != first


@pytest.mark.parametrize("words", ["--goal x", "--rounds 0", "--seed -1", "--players 3"])
def test_bad_options_are_refused_by_name(train, words, capsys):
    with pytest.raises(SystemExit, match="2"):
        train(f"--goal win {words}")
    assert f"argument {words.split()[0]}:" in capsys.readouterr().err


def test_it_replaces_no_other_kind_of_file(train, tmp_path, capsys):
    (tmp_path / "net.py").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        train("--goal win")
    assert "is not a module of weights" in capsys.readouterr().err
    assert (tmp_path / "net.py").read_text() == "mine"
