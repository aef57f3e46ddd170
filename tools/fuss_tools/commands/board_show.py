"""fuss board show"""

import io
import shutil
import sys
from argparse import ArgumentParser, Namespace

from PIL import Image

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_tools.boards.files import find_board
from fuss_tools.boards.keys import handheld_problems
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import board_files_for, build_release
from fuss_tools.commands.arguments import Output
from fuss_tools.commands.options import add_board, add_device
from fuss_tools.devices import DEFAULT_DEVICE, Device, find_device
from fuss_tools.errors import FussError, say, warn
from fuss_tools.outputs.guard import PICTURE
from fuss_tools.playing.terminal import as_cells, as_colour_cells, least_cells
from fuss_tools.saves.reading import save_holding
from fuss_tools.simulator.machine import Machine

_MOST_STREETS = 200  # more than 64 spaces can have with no crossing


def configure(parser: ArgumentParser) -> None:
    add_board(parser)
    add_device(parser, default=None)
    parser.add_argument(
        "--out", type=Output(PICTURE), metavar="PNG", help="write a picture, pixel for pixel"
    )


def run(arguments: Namespace) -> int:
    # Without --out the board is drawn in the terminal, which the mono screen suits best.
    device = find_device(arguments.device or (DEFAULT_DEVICE if arguments.out else "macropad"))
    screen = _opening_screen(find_board(arguments.board), device)
    if arguments.out:
        png = io.BytesIO()
        screen.save(png, "PNG")
        arguments.guard.write(arguments.out, png.getvalue())
        say(f"Wrote {arguments.out}, as a {device.name} shows it.")
        return 0
    columns = shutil.get_terminal_size().columns
    mono = device.screen.mono
    rows = as_cells(screen, columns, screen.height) if mono else as_colour_cells(screen, columns)
    drawing = "\n".join(rows)
    try:
        drawing.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        raise FussError(
            f"this output's encoding ({sys.stdout.encoding}) lacks the signs that draw a board; "
            "write a picture with --out board.png"
        ) from None
    if mono and columns < (needed := least_cells(screen.size)[0]):
        warn(f"the board needs {needed} columns, not {columns}; widen the terminal, or use --out")
    print(drawing)
    return 0


def _opening_screen(plan: Plan, device: Device) -> Image.Image:
    """Drawn by the firmware itself. A board with faults is drawn too, which helps to fix them."""
    if len(plan.streets) > _MOST_STREETS:
        raise FussError(
            f"the board has {len(plan.streets)} streets, and the limit for drawing is "
            f"{_MOST_STREETS}; `fuss board check` lists those that cross"
        )
    for problem in handheld_problems(plan, [device]):
        warn(problem)
    files = {**build_release(device), **board_files_for([plan], device.screen)}
    machine = Machine(device, files, save_holding(Game(plan.identity, Position(plan.board), 0)))
    machine.settle()
    machine.tap("a")
    machine.settle()
    screen = machine.screen()
    machine.switch_off()
    return screen
