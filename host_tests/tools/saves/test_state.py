"""A state has one writer, and loses no board."""

import json
import subprocess
import sys
import threading

import pytest

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_tools.boards.added import plans_of, read_new_boards
from fuss_tools.boards.files import read_board
from fuss_tools.devices import find_device
from fuss_tools.errors import WriteError
from fuss_tools.files import safe_writing
from fuss_tools.playing import window
from fuss_tools.playing.session import play_session
from fuss_tools.saves.reading import save_holding
from fuss_tools.saves.state import State
from support.drives import board_source, files_in, put

HOLD = """
import pathlib, sys
from fuss_tools.files.safe_writing import locked
with locked(pathlib.Path(sys.argv[1]), "fuss play"):
    print(flush=True)
    input()
"""


@pytest.fixture
def state(tmp_path):
    return State(tmp_path / "state")


@pytest.fixture
def play(fuss, state, monkeypatch):
    """In a window that is closed at once."""
    monkeypatch.setattr(window, "can_open_window", lambda: True)
    monkeypatch.setattr(window.Window, "__init__", lambda *_: None)
    monkeypatch.setattr(window.Window, "run", lambda _: None)
    return lambda *words: fuss("play", "--state", state.folder, *words)


@pytest.fixture
def board(tmp_path):
    def write(name, title="Diamond"):
        return put(tmp_path, {name: board_source(title)}) / name

    return write


def shelve(state, count):
    put(state.folder, {f"boards/b{n:02}.toml": board_source(f"No. {n}") for n in range(count)})


def test_two_demos_at_once_store_two_scores(fuss, state):
    demo = [sys.executable, "-m", "fuss_tools", "demo", "--device", "macropad", "--seed", "3"]
    runs = [subprocess.Popen([*demo, "--state", state.folder]) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert len(json.loads(fuss("scores", "--json", "--state", state.folder)[1])) == 2
    assert list(files_in(state.folder)) == ["nvm.bin"]


def test_every_writer_names_the_holder_and_a_killed_holder_leaves_no_lock(
    fuss, play, state, tmp_path, monkeypatch
):
    monkeypatch.setattr(safe_writing, "WAIT_SECONDS", 0)
    backup = put(tmp_path, {"backup": save_holding(None)}) / "backup"
    command, pipe = [sys.executable, "-c", HOLD, state.folder], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as holder:
        holder.stdout.readline()
        for words in (["play"], ["demo"], ["restore", backup], ["board", "remove", "x"]):
            status, _, said = fuss(*words, "--state", state.folder)
            assert status == 1
            assert f"still in use by `fuss play` (process {holder.pid})" in said
        assert fuss("scores", "--state", state.folder)[0] == 0
        holder.kill()
    assert fuss("restore", backup, "--state", state.folder)[0] == 0
    assert list(files_in(state.folder)) == ["nvm.bin"]


def test_writers_that_queue_for_a_state_never_overlap(state):
    def count():
        for _ in range(10):
            with state.locked("a test"):
                state.write_save(state.read_raw() + b"+")

    writers = [threading.Thread(target=count) for _ in range(4)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert state.read_raw().count(b"+") == 40


def test_a_21st_board_is_refused_and_changes_nothing(fuss, play, state, board):
    shelve(state, 20)
    before = files_in(state.folder)
    status, _, said = play("--board", board("more.toml"))
    assert (status, "room for 20" in said, files_in(state.folder)) == (1, True, before)
    assert fuss("board", "remove", "b00", "--state", state.folder)[0] == 0
    assert play("--board", board("more.toml"))[0] == 0


def test_a_state_that_holds_too_many_boards_still_plays(play, state):
    shelve(state, 21)
    status, _, said = play()
    assert (status, "b20.toml is left out" in said) == (0, True)


def test_one_bad_board_keeps_the_others_from_being_added(play, state, board):
    assert play("--board", board("a/mine.toml"), "--board", board("b/mine.toml", "Other"))[0] == 1
    assert play("--board", board("good.toml"), "--board", "missing.toml")[0] == 1
    assert not state.folder.exists()


def test_a_replaced_board_is_saved_and_what_that_costs_is_said(play, state, board):
    first = read_board(board("mine.toml", "Draft"))
    play("--board", board("mine.toml", "Draft"))
    state.write_save(save_holding(Game(first.identity, Position(first.board), 1)))
    assert "Saved" not in play("--board", board("mine.toml", "Draft"))[1]
    out = play("--board", board("other/mine.toml", "Final"))[1]
    (copy,) = (state.folder / "saved-files").rglob("*.toml")
    assert (copy.read_bytes(), str(copy) in out) == (board_source("Draft"), True)
    assert "starts a new score table" in out
    assert "The waiting game loses its board" in out
    assert [plan.name for plan in plans_of(state.added_boards())] == ["Final"]


def test_a_board_that_differs_only_in_a_comment_keeps_its_table(play, board):
    play("--board", path := board("mine.toml"))
    path.write_bytes(b"# mine\n" + board_source())
    out = play("--board", path)[1]
    assert ("Saved a copy" in out, "score" in out) == (True, False)


def test_one_board_under_two_names_is_said_to_be_listed_once(play, board):
    said = play("--board", board("a.toml"), "--board", board("b.toml"))[2]
    assert 'b.toml is the same board as "a"' in said


@pytest.mark.parametrize("name", ["b01", "B01.toml", "elsewhere/b01.toml", "no. 1"])
def test_boards_are_listed_and_removed(fuss, state, name):
    shelve(state, 2)
    put(state.folder, {"boards/spoilt.toml": b"format ="})
    assert fuss("board", "remove", name, "typo", "--state", state.folder)[0] == 1
    assert fuss("board", "remove", name, "--state", state.folder)[0] == 0
    _, kept, spoilt = fuss("board", "list", "--state", state.folder)[1].splitlines()
    assert kept == '  b00     "No. 0", 1 player, 4 spaces'
    assert spoilt.startswith("  spoilt  left out of the game")
    assert list(files_in(state.folder / "saved-files").values()) == [board_source("No. 1")]


def test_a_save_that_the_game_cannot_read_is_kept_before_play(play, state):
    state.write_save(foreign := bytes(range(256)) * 16)
    assert "A copy is kept" in play()[2]
    assert list(files_in(state.folder / "replaced-saves").values()) == [foreign]


def test_a_disk_that_fills_up_during_play_is_reported_and_is_no_crash(state, board, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    boards = read_new_boards([str(board("mine.toml"))])
    with (
        pytest.raises(WriteError, match=r"nvm\.bin: cannot be written: No space left"),
        play_session("fuss play", find_device("macropad"), state, boards) as machine,
    ):
        monkeypatch.setattr("os.fsync", full_disk)
        machine.chip.nvm[0:4] = b"FUSS"
    assert state.read_save() == b"\xff" * 4096
