"""fuss build"""

from argparse import ArgumentParser, Namespace

from fuss_tools.boards.added import BoardChange, read_new_boards
from fuss_tools.build.output_folder import write_build
from fuss_tools.build.release import build_release
from fuss_tools.commands.arguments import output_folder
from fuss_tools.commands.options import add_compiler, add_device, add_new_boards
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError, say
from fuss_tools.flashing.builder import READABLE_HELP, READABLE_IS_NOT_COMPILED, build_readable


def configure(parser: ArgumentParser) -> None:
    add_device(parser)
    parser.add_argument("--out", type=output_folder, metavar="DIR", required=True)
    add_compiler(parser)
    parser.add_argument("--readable", action="store_true", help=READABLE_HELP)
    add_new_boards(parser, "a board to add")


def run(arguments: Namespace) -> int:
    if arguments.readable and arguments.mpy_cross:
        raise FussError(READABLE_IS_NOT_COMPILED)
    device, out = find_device(arguments.device), arguments.out
    added = BoardChange((), read_new_boards(arguments.board)).plans_for(device)
    if arguments.readable:
        files = build_readable(device, added)
    else:
        files = build_release(device, added, arguments.mpy_cross)
    write_build(out, files, arguments.guard)
    size = sum(map(len, files.values())) // 1024
    say(f"Wrote {len(files)} files, {size} KB, for {device.name}.")
    say(f"Copy everything in {out} to the CIRCUITPY drive.")
    return 0
