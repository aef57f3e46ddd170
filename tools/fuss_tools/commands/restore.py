"""fuss restore"""

import datetime
from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.errors import FussError
from fuss_tools.flashing.dialogue import say
from fuss_tools.flashing.manifest import digest
from fuss_tools.flashing.save_places import add_place_options, handheld_hint, open_place
from fuss_tools.paths import write_whole
from fuss_tools.saves import BLANK_SAVE, SAVE_SIZE, check_save


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from `fuss backup`")
    add_place_options(parser)


def run(arguments: Namespace) -> int:
    with arguments.file.open("rb") as file:
        sector = file.read(SAVE_SIZE + 1)
    if len(sector) > SAVE_SIZE:
        raise FussError(f"{arguments.file} is not a FUSS save: it has more than {SAVE_SIZE} bytes")
    check_save(sector, str(arguments.file))
    with open_place(arguments) as place:
        replaced = place.read_raw()
        if replaced not in (sector, BLANK_SAVE):
            copy = place.replaced_saves / f"{datetime.date.today()}-{digest(replaced)[:10]}.bin"
            write_whole(copy, replaced)
            say(f"The save that this replaces is kept as {copy}")
        if replaced != sector:
            place.write(sector)
    say(f"Restored {arguments.file} to {place.name}.{handheld_hint(arguments)}")
    return 0
