"""The device test needs a UF2, so this keeps its engine probe in step with the firmware."""

import re

from fuss_engine.rules import Position
from fuss_firmware.drive import board_path
from fuss_firmware.game.state import Game
from fuss_tools.boards.files import find_board
from fuss_tools.devices import find_device
from fuss_tools.probes import engine_probe_files
from fuss_tools.simulator.machine import Machine
from support.handheld import release


def test_the_engine_probe_gives_all_its_figures_in_the_simulator():
    duo = find_board("duo")
    position = Position(duo.board)
    position.aliens = [space for space in range(7) if space != duo.start][:6]
    snapshot = Game(duo.identity, position, 1).snapshot()
    program = (
        "import gc, engine_probe\n"
        "gc.mem_alloc = gc.mem_free\n"  # the simulator has no heap
        f"engine_probe.measure({board_path(duo.identity)!r}, {snapshot!r})"
    )
    files = release("pico-lcd13") | engine_probe_files() | {"code.py": program.encode()}
    machine = Machine(find_device("pico-lcd13"), files)
    machine.run(2000)
    figures = re.findall(r"figure (\w+) \d", machine.serial)
    assert figures == ["engine_heap", "turn_colour", "turn_all", "frames"], machine.serial
