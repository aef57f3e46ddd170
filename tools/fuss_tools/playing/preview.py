"""A board's opening position, drawn by the firmware itself."""

from PIL import Image

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_tools.boards.handheld import handheld_problems
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release, shelf_files
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, warn
from fuss_tools.saves.reading import save_holding
from fuss_tools.simulator.machine import Machine

_MOST_STREETS = 200  # more than 64 spaces can have with no crossing


def opening_screen(plan: Plan, device: Device) -> Image.Image:
    """A board with faults is drawn too, since seeing them is the way to mend them."""
    if len(plan.streets) > _MOST_STREETS:
        raise FussError(
            f"the board has {len(plan.streets)} streets, and the limit for drawing is "
            f"{_MOST_STREETS}; `fuss board check` lists those that cross"
        )
    for problem in handheld_problems(plan, [device]):
        warn(problem)
    files = {**build_release(device), **shelf_files([plan], device.screen)}
    machine = Machine(device, files, save_holding(Game(plan.identity, Position(plan.board), 0)))
    machine.settle()
    machine.tap("a")
    machine.settle()
    screen = machine.screen()
    machine.switch_off()
    return screen
