"""fuss play, in a window."""

import pytest
import tomli_w

from fuss_tools.boards.files import shipped_boards
from fuss_tools.playing import window
from fuss_tools.records.files import read_record
from fuss_tools.records.record import turn_text
from fuss_tools.saves.reading import game_in
from support.boards import grid
from support.fingers import Fingers
from support.handheld import Handheld

pygame = window.pygame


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
    at_the_window("z", "a", "down", "return", "down", "a", "up", "a", "a", "left", "left")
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


def test_the_mouse_works_the_screen_and_letters_are_typed(fuss, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def run(self):
        def post(kind, **details):
            pygame.event.post(pygame.event.Event(kind, **details))
            assert self.step(600)

        def click(x, y):
            place = (10 + x) * self._zoom, (10 + y) * self._zoom  # inside the case
            post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=place)

        self.step(2000)
        fingers = Fingers(self._machine, shipped_boards())
        fingers.touch = click
        fingers.choose(
            "English", "welcome.answer_no", "title.solo", "hint.ok", "new_game.label_night"
        )
        for character in "4q2":  # Q quits at any other time
            post(pygame.KEYDOWN, key=ord(character), unicode=character)
        fingers.choose("✓", "new_game.label_start")
        fingers.take_turn(fingers.game.position.legal_actions()[0])
        pygame.quit()

    monkeypatch.setattr(window.Window, "run", run)
    assert fuss("play", "--state", tmp_path)[0] == 0
    game = game_in((tmp_path / "nvm.bin").read_bytes(), shipped_boards())
    assert (game.night, game.turns) == (42, 1)
