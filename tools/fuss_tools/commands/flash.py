"""fuss flash"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.devices import find_device, shipped_devices
from fuss_tools.errors import FussError
from fuss_tools.flashing.added_boards import read_new_boards
from fuss_tools.flashing.dialogue import Dialogue
from fuss_tools.flashing.flasher import Flasher


def configure(parser: ArgumentParser) -> None:
    names = ", ".join(device.name for device in shipped_devices())
    add = parser.add_argument
    add("--device", metavar="NAME", help=f"{names}, or your own device file")
    add("--drive", type=Path, metavar="DIR", help="the device's drive (default: look for it)")
    add("--port", help="its serial port (default: the one that belongs to the drive)")
    add("--board", type=Path, metavar="FILE", action="append", default=[], help="add a game board")
    add("--uf2", type=Path, metavar="FILE", help="the CircuitPython to give a blank device")
    add("--mpy-cross", type=Path, metavar="PATH", help="CircuitPython's compiler")
    add("--offline", action="store_true", help="download nothing")
    add("--yes", action="store_true", help="ask nothing: go on, or stop where only you can choose")
    add("--dry-run", action="store_true", help="say what would change, and change nothing")
    add("--undo", action="store_true", help="remove the game and put your own files back")


def run(arguments: Namespace) -> int:
    if arguments.undo and (arguments.board or arguments.uf2):
        raise FussError("--undo removes the game, so it cannot go with --board or --uf2")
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
