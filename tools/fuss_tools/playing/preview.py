"""A board's opening position, drawn by the firmware itself."""

from PIL import Image

from fuss_engine.rules import Position
from fuss_firmware.saves.game import Game
from fuss_tools.boards.handheld import handheld_problems
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release, shelf_files
from fuss_tools.devices import Device
from fuss_tools.errors import warn
from fuss_tools.saves import save_holding
from fuss_tools.simulator.machine import Machine


def opening_screen(plan: Plan, device: Device) -> Image.Image:
    """A board with faults is drawn too, since seeing them is the way to mend them."""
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
