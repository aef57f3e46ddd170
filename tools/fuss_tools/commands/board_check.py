"""fuss board check"""

from argparse import ArgumentParser, Namespace

from fuss_tools.boards.files import BoardParser, board_path
from fuss_tools.boards.keys import handheld_problems
from fuss_tools.commands.arguments import name_or_file
from fuss_tools.commands.options import add_board
from fuss_tools.devices import find_device, shipped_devices
from fuss_tools.errors import counted, say
from fuss_tools.files.reading import read_toml

_MOST_SHOWN = 200


def configure(parser: ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument(
        "--device", type=name_or_file, metavar="NAME", help="check for this device alone"
    )


def run(arguments: Namespace) -> int:
    devices = [find_device(arguments.device)] if arguments.device else shipped_devices()
    path = board_path(arguments.board)
    parser = BoardParser(read_toml(path), path)
    plan, notes = parser.partial_plan(), []
    if not arguments.device:  # a board that is too large for a compact screen is still a board
        for device in [device for device in devices if device.screen.compact]:
            if handheld_problems(plan, [device]):
                devices.remove(device)
                notes.append(f"It does not fit {device.name}; `--device {device.name}` says why.")
    problems = parser.problems + handheld_problems(plan, devices)
    for problem in problems[:_MOST_SHOWN]:
        say(f"{arguments.board}: {problem}")
    if problems:
        shown = f"; the first {_MOST_SHOWN} are shown" if len(problems) > _MOST_SHOWN else ""
        print(f"{counted(len(problems), 'problem')} found{shown}.")
        return 1
    say(f"{arguments.board} is ready for {', '.join(d.name for d in devices)}.")
    for note in notes:
        print(note)
    return 0
