"""fuss press, and --from."""

import json
from pathlib import Path

import pytest
import tomli_w
from PIL import Image

from fuss_tools.records.files import read_record
from fuss_tools.records.setup import describe
from fuss_tools.saves.reading import game_in
from fuss_tools.saves.state import State
from support.boards import grid
from support.handheld import SHIPPED

CASES = Path(__file__).parents[2] / "firmware"
DOOMED = CASES / "positions" / "certain-capture.toml"


def test_it_prints_the_screen_of_a_new_device_and_saves_its_picture(fuss, tmp_path):
    status, text, _ = fuss(
        "press", "--device", "macropad", "--screenshot", tmp_path / "s.png", "clockwise", "A"
    )
    assert (status, "Leszállt egy UFO" in text) == (0, True)
    with Image.open(tmp_path / "s.png") as picture:
        assert picture.size == (128, 64)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rigth"], 'has no button "rigth"; did you mean "right"?'),
        (["info"], 'pico-lcd13 has no button "info"'),
        (["--from", CASES / "games" / "solo-loss-night-7.toml"], "this game is over"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_press(fuss, tmp_path, words, message):
    status, text, said = fuss("press", "--state", tmp_path / "state", *words)
    assert (status, text, message in said, (tmp_path / "state").exists()) == (1, "", True, False)


def test_from_takes_a_board_of_ones_own_and_the_record_has_the_set_up(fuss, tmp_path):
    start, record = tmp_path / "start.toml", tmp_path / "played.toml"
    start.write_text(tomli_w.dumps({"format": 1, "board": grid(4, 3), "turns": ["move s2-2, red"]}))
    assert fuss("press", "--from", start, "--record", record, "up", "up")[0] == 0
    played, before = read_record(record), read_record(start)
    assert describe(played.plan, played.start) == describe(before.plan, before.end())
    assert [played.plan.names[turn.action] for turn in played.turns] == ["s2-1"]


def test_a_game_from_a_record_earns_no_score_and_leaves_the_waiting_game(fuss, tmp_path):
    state, start = tmp_path / "state", tmp_path / "start.toml"
    fuss("press", "--state", state, "a", "down", "a", "down", "a", "a", "a", "y", "a")
    waiting = game_in(State(state).read_save(), SHIPPED).snapshot()
    start.write_text(
        DOOMED.read_text() + "levels = { fern = 3 }\n".replace("fern", SHIPPED[2].names[0])
    )
    text = fuss("press", "--state", state, "--from", start, "right", "right", "y", "b", "a")[1]
    assert "Two players" in text
    assert json.loads(fuss("scores", "--state", state, "--json")[1]) == []
    assert game_in(State(state).read_save(), SHIPPED).snapshot() == waiting


def test_the_same_seed_gives_the_same_game(fuss):
    def screen(seed):
        return fuss("press", "--from", DOOMED, "--seed", seed, *["y", "a"] * 3)[1]

    assert screen(1) == screen(1)
    assert len({screen(seed) for seed in range(4)}) > 1
