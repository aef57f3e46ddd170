"""fuss flash"""

from argparse import ArgumentParser, Namespace

from fuss_tools.arguments import input_file, name_or_file
from fuss_tools.boards.added import read_new_boards
from fuss_tools.commands.options import add_compiler, add_drive, add_new_boards
from fuss_tools.devices import find_device, shipped_devices
from fuss_tools.errors import FussError, warn
from fuss_tools.flashing.dialogue import Dialogue
from fuss_tools.flashing.flasher import Flasher


def configure(parser: ArgumentParser) -> None:
    names = ", ".join(device.name for device in shipped_devices())
    add = parser.add_argument
    add("--device", type=name_or_file, metavar="NAME", help=f"{names}, or your own device file")
    add_drive(parser)
    add("--port", help="its serial port (default: the one that belongs to the drive)")
    add_new_boards(parser, "add a game board")
    add("--uf2", type=input_file, metavar="FILE", help="the CircuitPython to give a blank device")
    add_compiler(parser)
    add("--offline", action="store_true", help="download nothing")
    add("--yes", action="store_true", help="ask nothing: go on, or stop where only you can choose")
    add("--dry-run", action="store_true", help="say what would change, and change nothing")
    add("--undo", action="store_true", help="remove the game and put your own files back")


def run(arguments: Namespace) -> int:
    if arguments.undo and (arguments.board or arguments.uf2):
        raise FussError("--undo removes the game, so it cannot go with --board or --uf2")
    if arguments.undo and arguments.mpy_cross:
        warn("--undo compiles nothing, so --mpy-cross is not used")
    flasher = Flasher(
        device=find_device(arguments.device) if arguments.device else None,
        drive=arguments.drive,
        port=None if arguments.port == "auto" else arguments.port,
        uf2=arguments.uf2,
        mpy_cross=arguments.mpy_cross,
        boards=read_new_boards(arguments.board),
        offline=arguments.offline,
        dry_run=arguments.dry_run,
        dialogue=Dialogue(arguments.yes),
    )
    if arguments.undo:
        flasher.undo()
    else:
        flasher.flash()
    return 0
