"""fuss demo and fuss play."""

import io
import json

import pytest
import tomli_w
from PIL import Image
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from fuss_engine import rules
from fuss_tools.outputs.kinds import FILM
from fuss_tools.playing import window
from fuss_tools.playing.session import Recorder
from fuss_tools.playing.terminal import Terminal, as_cells
from fuss_tools.records.files import read_record
from fuss_tools.records.record import turn_text
from fuss_tools.saves.reading import game_in
from fuss_tools.saves.state import State
from support.boards import KITE, KITE_DUO, grid
from support.handheld import SHIPPED, Handheld

pygame = window.pygame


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


@pytest.fixture
def at_the_window(monkeypatch):
    """Makes `fuss play` type these keys into a real pygame window, and close it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def script(*keys):
        def run(self):
            for key in keys:
                for kind, ms in ((pygame.KEYDOWN, 60), (pygame.KEYUP, 2500)):
                    pygame.event.post(pygame.event.Event(kind, key=pygame.key.key_code(key)))
                    assert self.step(ms)
            script.colours = {tuple(self._surface.get_at((x, x))) for x in range(0, 200, 3)}
            pygame.event.post(pygame.event.Event(pygame.QUIT))
            assert not self.step(0)
            pygame.quit()

        monkeypatch.setattr(window.Window, "run", run)

    return script


def test_a_board_added_in_the_window_stays_and_its_game_is_one_file(fuss, tmp_path, at_the_window):
    board, record, state = tmp_path / "My Street.toml", tmp_path / "bug.toml", tmp_path / "state"
    board.write_text(tomli_w.dumps(grid(6, 3)))
    at_the_window("z", "a", "down", "return", "a", "up", "a", "a", "left", "left")
    assert fuss("play", "--board", board, "--state", state, "--seed", 1)[0] == 0
    assert len(at_the_window.colours) > 4
    board.unlink()
    at_the_window("z", "a", "up", "up")
    assert fuss("play", "--state", state, "--record", record)[0] == 0
    played = read_record(record)
    assert [turn_text(played.plan, turn).split(",")[0] for turn in played.turns] == [
        "move s4-2",
        "move s4-1",
    ]


def test_an_unplayable_board_is_refused_and_not_added(fuss, tmp_path, at_the_window):
    (tmp_path / "big.toml").write_text(tomli_w.dumps(grid(8, 8)))
    options = ["--board", tmp_path / "big.toml", "--state", tmp_path / "state"]
    status, _, said = fuss("play", "--device", "macropad", *options)
    assert (status, "overlap" in said, (tmp_path / "state").exists()) == (1, True, False)


def test_a_record_survives_a_settings_change_in_the_middle_of_a_turn():
    setup = {
        "players": ["north", "porch"],
        "levels": {"north": 1},
        "aliens": {"red": "south", "yellow": "east"},
    }
    handheld = Handheld.playing(KITE_DUO, setup=setup, rolls=[rules.ALL])
    recorder, nvm = Recorder([KITE_DUO]), handheld.chip.nvm
    recorder.watch(nvm.content)
    nvm.listeners.append(lambda *_: recorder.watch(nvm.content))
    handheld.press("a", "a", "b", "down", "a", "down", "right", "b", "right", "a")
    assert [turn_text(KITE_DUO, turn) for turn in recorder.record.turns] == [
        "alarm, all yellow red green"
    ]
    assert recorder.record.end().aliens == handheld.game.position.aliens


def typed_in_terminal(text, columns=80, rows=24):
    handheld, shown = Handheld.playing(KITE, "macropad"), io.StringIO()
    output = Vt100_Output(shown, lambda: Size(rows, columns), enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, output):
        keys.send_text(text + "\x03")
        Terminal(handheld.machine).run()
    return handheld.game.turns, shown.getvalue()


@pytest.mark.parametrize("confirm", ["\r", "a", "A", "ф", "Ф"])
def test_the_terminal_takes_keys_with_caps_lock_and_in_cyrillic(confirm):
    assert typed_in_terminal(f"\x1b[B{confirm}", 64, 18)[0] == 1


@pytest.mark.parametrize(("columns", "rows"), [(50, 24), (120, 12), (63, 18), (64, 17)])
def test_a_small_terminal_is_asked_to_grow_and_nothing_is_played_unseen(columns, rows):
    turns, shown = typed_in_terminal("\x1b[B\r", columns, rows)
    assert (turns, "needs a terminal of 64x18" in shown) == (0, True)


@pytest.mark.parametrize(
    ("signs", "meanings"),
    [
        ("фичншбю", ["a", "b", "x", "y", "info", -1, 1]),
        ("?bxyi;:", ["a", "b", "x", "y", "info", -1, 1]),  # its A is where others have Q
        ("abxzi,.", ["a", "b", "x", "info", -1, 1]),  # a German Z is not taken for Y
    ],
    ids=["Russian", "French", "German"],
)
def test_every_button_can_be_reached_on_other_keyboard_layouts(at_the_window, signs, meanings):
    machine, done = Handheld("macropad").machine, []
    machine.set_button = lambda button, _: done.append(button)
    machine.turn_knob = done.append
    window.can_open_window()
    frame = window.Window(machine)
    places = ("A", "B", "X", "Y", "I", "COMMA", "PERIOD")
    keys = [(ord(sign), place) for sign, place in zip(signs, places, strict=True)]
    if signs[0] == "?":
        keys[0] = ord("a"), "Q"
    for key, place in (*keys, (pygame.K_KP_ENTER, "KP_ENTER")):
        scancode = getattr(pygame, f"KSCAN_{place}")
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, scancode=scancode))
    assert frame.step(0)
    pygame.quit()
    assert done == [*meanings, "a"]


@pytest.mark.parametrize(
    ("columns", "size", "corner"), [(128, (128, 32), "▄"), (80, (64, 16), "⠂")]
)
def test_the_screen_fits_a_large_or_a_small_terminal(columns, size, corner):
    screen = Image.new("RGB", (128, 64))
    screen.putpixel((0, 1), (255, 255, 255))
    rows = list(as_cells(screen, columns, 40))
    assert ((len(rows[0]), len(rows)), rows[0][0]) == (size, corner)
