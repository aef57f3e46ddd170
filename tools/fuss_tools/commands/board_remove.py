"""fuss board remove"""

from argparse import ArgumentParser, Namespace

from fuss_tools.boards.added import BoardChange
from fuss_tools.commands.options import add_board_place, add_compiler
from fuss_tools.errors import FussError, say
from fuss_tools.flashing.flasher import Flasher
from fuss_tools.flashing.prompts import Prompter
from fuss_tools.saves.state import State


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="+", metavar="NAME", help="as `fuss board list` shows it")
    add_board_place(parser)
    add("--port", help="with --drive: its serial port (default: the one that belongs to it)")
    add_compiler(parser)
    add("--offline", action="store_true", help="download nothing")
    add("--yes", action="store_true", help="ask nothing")


def run(arguments: Namespace) -> int:
    if arguments.drive:
        Flasher(
            Prompter(arguments.yes),
            drive=arguments.drive,
            port=None if arguments.port == "auto" else arguments.port,
            mpy_cross=arguments.mpy_cross,
            offline=arguments.offline,
        ).remove_boards(arguments.names)
        return 0
    if arguments.port or arguments.mpy_cross:
        raise FussError(
            "--port and --mpy-cross are for a handheld; add --drive DIR or --drive auto"
        )
    state = State(arguments.state)
    with state.locked("fuss board remove"):
        change = BoardChange(state.added_boards(), removing=arguments.names)
        state.change_boards(change)
    say(f"Removed {', '.join(board.key for board in change.removed)} from {state.name}.")
    return 0
