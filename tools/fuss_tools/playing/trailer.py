"""The README's film: ten seconds cut from the title and the games that it plays by itself."""

from fuss_tools.devices import find_device
from fuss_tools.errors import FussError
from fuss_tools.files.paths import BOARDS
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.playing.film import Film
from fuss_tools.saves.reading import save_holding
from fuss_tools.simulator.machine import Machine

# Each scene starts once these words have been on the screen in turn, and lasts so many ms.
_SCENES = (
    (("Solo",), 700),
    (("DEMO", "Shelter!"), 1000),
    (("Jump",), 2700),
    (("Caught!",), 2600),
    (("Solo", "DEMO", "awake!"), 3000),
)
_POLL_MS, _TIMEOUT_MS = 40, 90_000
_TITLE_INTRO_MS = 3500


def trailer() -> bytes:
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
    write_whole(BOARDS.parent / "docs" / "demo.gif", trailer())
