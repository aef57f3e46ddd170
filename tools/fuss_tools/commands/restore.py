"""fuss restore"""

from argparse import ArgumentParser, Namespace

from fuss_tools.commands.arguments import input_file
from fuss_tools.commands.save_location import add_location_options, handheld_hint, open_location
from fuss_tools.errors import say, warn
from fuss_tools.files.reading import read_bytes
from fuss_tools.saves.reading import BLANK_SAVE, SAVE_SIZE, check_save, repaired
from fuss_tools.saves.replacing import describe_save, keep_replaced_save, what_is_lost


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=input_file, metavar="FILE", help="a file from `fuss backup`")
    add_location_options(parser)


def run(arguments: Namespace) -> int:
    stored = read_bytes(arguments.file, SAVE_SIZE, "a FUSS save")
    check_save(stored, str(arguments.file))
    sector = repaired(stored)
    if sector != stored:
        warn(f"{arguments.file} is damaged, so only what can be read of it is restored")
    with open_location(arguments, writer="fuss restore") as location:
        replaced = location.read_raw()
        if replaced not in (sector, BLANK_SAVE):
            copy = keep_replaced_save(replaced, location.folder)
            say(f"The save that this replaces is kept as {copy}")
            if lost := what_is_lost(replaced, sector):
                say(f"It has what {arguments.file} lacks: {lost}.")
        if replaced != sector:
            location.write_save(sector)
    say(f"Restored {arguments.file} to {location.name}.{handheld_hint(arguments)}")
    say(describe_save(sector))
    return 0
