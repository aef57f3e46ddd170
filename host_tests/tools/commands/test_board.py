"""fuss board new, check and show, and adding a board to the game."""

import io

import pytest
import tomli_w
from PIL import Image

from fuss_tools.boards.added import stored_name
from fuss_tools.boards.keys import direction_keys
from fuss_tools.build.release import build_release
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from support.boards import grid, plan_of
from support.handheld import DEVICES, Handheld

AWKWARD_NAMES = ['"; import os #', "Árvíztűrő/..\\{red}%s%d", "x" * 500, "\x1b[2J\n\0\t", "街", ""]


@pytest.fixture
def saved(tmp_path):
    def save(table):
        (tmp_path / "board.toml").write_text(tomli_w.dumps(table), encoding="utf-8")
        return tmp_path / "board.toml"

    return save


def test_a_new_board_passes_the_check_and_is_never_overwritten(fuss, tmp_path):
    path = tmp_path / "mine.toml"
    assert fuss("board", "new", path)[0] == 0
    assert fuss("board", "check", path)[0] == 0
    path.write_text("mine")
    status, _, message = fuss("board", "new", path)
    assert (status, "already exists" in message, path.read_text()) == (1, True, "mine")


def test_check_reports_every_problem_at_once(fuss, saved):
    table = grid(3, 3)
    table["entry"] = "nowhere"
    table["spaces"] |= {"far": [40, 2], "island": [9, 0]}
    table["streets"] += [["s0-0", "s1-1"], ["s1-0", "s0-1"], ["s2-2", "far"]]
    status, out, _ = fuss("board", "check", saved(table))
    assert status == 1
    for problem in (
        'there is no space "nowhere"',
        '"island" cannot be reached',
        'exits of "s1-1" share a direction key',
        "cross; remove one",
        "overlap on the 128×64 screen of macropad",
    ):
        assert problem in out


def test_a_street_through_a_space_crosses_that_spaces_streets(fuss, saved):
    table = {**grid(3, 2), "streets": [["s0-0", "s2-0", "s2-1", "s1-1", "s0-1"], ["s1-0", "s1-1"]]}
    assert "cross" in fuss("board", "check", saved(table))[1]


def test_an_exact_diagonal_takes_whichever_key_is_free():
    table = {**grid(2, 2), "streets": [["s0-1", "s1-1", "s0-0", "s1-0"]]}
    plan = plan_of(table)
    keys = direction_keys(plan, plan.names.index("s0-0"))
    assert {key: plan.names[space] for key, space in keys.items()} == {
        "right": "s1-0",
        "down": "s1-1",
    }


def test_the_largest_board_runs_where_it_fits_and_is_refused_with_the_reason_elsewhere(fuss, saved):
    plan, path = plan_of(grid(8, 8)), saved(grid(8, 8))
    assert fuss("board", "check", path, "--device", "pico-lcd13")[0] == 0
    handheld = Handheld.playing(plan)
    for _ in range(5):
        handheld.follow_coach()
    assert handheld.game.turns == 5
    assert fuss("board", "check", path)[0] == 1
    with pytest.raises(FussError, match="overlap on the 128×64 screen"):
        build_release(find_device("macropad"), [plan])


@pytest.mark.parametrize("device", DEVICES[:3])
def test_show_draws_what_the_firmware_draws(fuss, saved, tmp_path, device):
    out = tmp_path / "shown.png"
    assert fuss("board", "show", saved(grid(4, 3)), "--device", device, "--out", out)[0] == 0
    with Image.open(out) as shown:
        assert (
            shown.tobytes()
            == Handheld.playing(plan_of(grid(4, 3)), device).machine.screen().tobytes()
        )


def test_show_draws_an_estate_under_its_own_rules(fuss, tmp_path):
    assert fuss("board", "show", "estate-1", "--out", tmp_path / "shown.png")[0] == 0
    handheld = Handheld()
    handheld.press("a", "a", "a")
    with Image.open(tmp_path / "shown.png") as shown:
        assert shown.tobytes() == handheld.machine.screen().tobytes()


def test_show_draws_in_the_terminal_without_a_file(fuss, monkeypatch):
    monkeypatch.setenv("COLUMNS", "140")
    status, out, _ = fuss("board", "show", "solo")
    assert (status, [len(row) for row in out.splitlines()]) == (0, [128] * 32)


def test_show_suggests_a_picture_where_the_console_cannot_draw(fuss, monkeypatch):
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    status, _, said = fuss("board", "show", "solo")
    assert (status, "--out" in said, console.tell()) == (1, True, 0)


@pytest.mark.parametrize("device", ["pico-lcd13", "macropad"])
@pytest.mark.parametrize(
    ("name", "shown"),
    list(
        zip(
            AWKWARD_NAMES,
            ['"; import os #', "Árvíztűrő/..\\{r…", "x" * 15 + "…", "?[2J ?", "?", "?"],
            strict=True,
        )
    ),
    ids=range(6),
)
def test_a_name_stays_text_on_the_screen(device, name, shown):
    plan = plan_of(grid(3, 2, name))
    handheld = Handheld(device, added=(plan,))
    handheld.press("down", "a", "up")
    assert f"{{p1}}{shown}" in handheld.text
    handheld.press("a", "a", "b", "up", "a")
    handheld.open_scores()
    handheld.press("left")
    assert shown in handheld.text.split("\n")[0]
    assert handheld.game.board_id == plan.identity


@pytest.mark.parametrize("stem", ["con", "a b", "..x", "Ő" * 200, "-rf"])
def test_a_stored_board_gets_a_harmless_file_name(stem, tmp_path):
    name = stored_name(tmp_path / f"{stem}.toml")
    assert name.removesuffix(".toml").replace("-", "").isalnum()
    assert (name.isascii(), name != f"{stem}.toml", len(name) < 40) == (True,) * 3


@pytest.mark.parametrize("port", ["auto", "COM3"])
def test_a_port_without_a_drive_never_removes_from_the_simulator(fuss, tmp_path, port):
    status, _, error = fuss("board", "remove", "street", "--state", tmp_path, "--port", port)
    assert (status, "are for a handheld" in error) == (1, True)
