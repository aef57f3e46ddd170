"""fuss demo, and the demo in place of fuss play."""

import json

import pytest
from PIL import Image

from fuss_tools.outputs.guard import FILM
from fuss_tools.playing import window
from fuss_tools.saves.reading import game_in
from fuss_tools.saves.state import State
from support.handheld import SHIPPED, Handheld


@pytest.mark.parametrize(
    ("players", "board", "device"), [(1, "solo", "pico-lcd13"), (2, "duo", "macropad")]
)
def test_the_demo_stores_the_score_of_the_game_that_it_records(
    fuss, tmp_path, players, board, device
):
    record = tmp_path / "game.toml"
    options = ["--players", players, "--device", device, "--seed", 3, "--state", tmp_path]
    assert fuss("demo", *options, "--record", record)[0] == 0
    end = json.loads(fuss("replay", "--json", record)[1])
    (score,) = json.loads(fuss("scores", "--state", tmp_path, "--json")[1])
    assert end["outcome"] == ("won" if score["won"] else "caught")
    assert (score["board"], score["initials"], score["score"]) == (board, "BOT", end["score"])
    assert (tmp_path / "nvm.bin").stat().st_size == 4096


def test_the_demo_keeps_a_persons_unfinished_game_and_films_its_own(fuss, tmp_path):
    handheld = Handheld()
    handheld.start_main_board(2)
    for _ in range(3):
        handheld.follow_coach()
    state = State(tmp_path)
    state.write_save(handheld.chip.nvm.content)
    gif = tmp_path / "game.gif"
    assert (
        fuss("demo", "--state", tmp_path, "--seed", 1, "--device", "macropad", "--gif", gif)[0] == 0
    )
    assert game_in(state.read_save(), SHIPPED).snapshot() == handheld.game.snapshot()
    with Image.open(gif) as film:
        assert film.n_frames > 100
    assert FILM.recognises(gif)


def test_a_state_that_is_no_sector_is_refused_and_kept(fuss, tmp_path):
    (tmp_path / "nvm.bin").write_bytes(b"precious")
    status, _, said = fuss("demo", "--state", tmp_path)
    assert (status, "8 bytes, not 4096" in said) == (1, True)
    assert (tmp_path / "nvm.bin").read_bytes() == b"precious"


def test_with_no_display_and_no_terminal_play_runs_the_demo_on_a_scratch_state(
    fuss, tmp_path, monkeypatch
):
    monkeypatch.setattr(window, "can_open_window", lambda: False)
    status, out, _ = fuss("play", "--state", tmp_path, "--seed", 1)
    assert (status, "no display and no terminal" in out, "Score" in out) == (0, True, True)
    assert list(tmp_path.iterdir()) == []
