"""The manual's pictures and the README's film, taken in the simulator: `make screenshots`."""

from dataclasses import dataclass

from PIL import Image

from fuss_firmware.game.state import Game
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from fuss_tools.files.paths import BOARDS
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.playing.film import Film
from fuss_tools.playing.session import Practice, play_session, raise_if_crashed
from fuss_tools.records.files import read_record
from fuss_tools.saves.reading import save_holding
from fuss_tools.simulator.machine import Machine
from fuss_tools.wiring.drawing import wiring_picture
from fuss_tools.wiring.wires import wires_by_part

FOLDER = BOARDS.parent / "docs" / "images"
_GAP = 12
_TO_TITLE = "a down a"  # past the language, and the offer of a lesson


@dataclass(frozen=True)
class Shot:
    buttons: str
    turn: int | None = None  # start after so many turns of the demo, and not at power-on
    device: str = "pico-lcd13"
    self_test: bool = False  # right is held at power-on, and B is held when it is pressed


# Each picture is a row of screens.
PICTURES = {
    "first-game": [Shot(_TO_TITLE), Shot(f"{_TO_TITLE} down a"), Shot("a a a a")],
    "tour": [
        Shot(f"{_TO_TITLE} a down"),
        Shot(f"{_TO_TITLE} a down a"),
        Shot(f"{_TO_TITLE} a down a a"),
    ],
    "turn": [Shot("down", 15), Shot("down y", 15), Shot("y a", 12)],
    "review": [Shot("x" + " a" * presses, 15) for presses in (1, 3, 10)],
    "puzzles": [Shot(f"{_TO_TITLE} down down down a" + " a" * presses) for presses in (0, 1)],
    "self-test": [Shot("up left a", self_test=True), Shot("b", self_test=True)],
    "devices": [
        Shot("", 13, device) for device in ("picopad", "sprig", "thumby-color", "macropad")
    ],
}
WIRINGS = {"pico-lcd13": True, "pico-oled": False}  # whether each is drawn with the battery
# A scene of the film starts once these words have been on the screen in turn, and lasts so many ms.
_SCENES = (
    (("Solo",), 700),
    (("DEMO", "Shelter!"), 1000),
    (("Jump",), 2700),
    (("Caught!",), 2600),
    (("Solo", "DEMO", "awake!"), 3000),
)
_TAP_MS, _HOLD_MS = 50, 1100
_POLL_MS, _TIMEOUT_MS = 40, 90_000
_TITLE_INTRO_MS = 3500


def take(shot: Shot) -> Image.Image:
    practice = None
    if shot.turn is not None:
        record = read_record(BOARDS / "demos" / "1-caught.toml")
        del record.turns[shot.turn :]
        game = Game(record.plan.identity, record.end(), seed=1)
        practice = Practice(record.plan, game)
    device = find_device(shot.device)
    with play_session("make screenshots", device, None, seed=1, practice=practice) as machine:
        if shot.self_test:
            machine.tap("right", _HOLD_MS)
        machine.settle()
        for button in shot.buttons.split():
            machine.tap(button, _HOLD_MS if shot.self_test and button == "b" else _TAP_MS)
            machine.settle()
        raise_if_crashed(machine)
        return machine.screen()


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width = sum(screen.width + _GAP for screen in screens) - _GAP
    row = Image.new("RGBA", (width, max(screen.height for screen in screens)))
    left = 0
    for screen in screens:
        row.paste(screen, (left, (row.height - screen.height) // 2))
        left += screen.width + _GAP
    return row


def wiring(name: str) -> bytes:
    device = find_device(name)
    return wiring_picture(device, wires_by_part(device, battery=WIRINGS[name]))


def trailer() -> bytes:
    """Ten seconds, cut from the title and the games that it plays by itself."""
    machine = Machine(find_device("pico-lcd13"), nvm=save_holding(None), seed=1)
    film = Film(machine)
    with film.cut():
        machine.run(_TITLE_INTRO_MS)
    for cues, ms in _SCENES:
        with film.cut():
            for cue in cues:
                _wait_for(machine, cue)
        machine.run(ms)
    gif = film.gif(last_frame_ms=0)
    machine.switch_off()
    return gif


def _wait_for(machine: Machine, cue: str) -> None:
    for _ in range(_TIMEOUT_MS // _POLL_MS):
        if cue in machine.text():
            return
        machine.run(_POLL_MS)
    raise FussError(f"the screen never said {cue!r}")


if __name__ == "__main__":
    write_whole(FOLDER.parent / "demo.gif", trailer())
    FOLDER.mkdir(exist_ok=True)
    for name, shots in PICTURES.items():
        side_by_side([take(shot) for shot in shots]).save(FOLDER / f"{name}.png", optimize=True)
    for name in WIRINGS:
        write_whole(FOLDER / f"wiring-{name}.svg", wiring(name))
