"""fuss backup"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.errors import FussError, warn
from fuss_tools.flashing.dialogue import say
from fuss_tools.flashing.save_places import add_place_options, handheld_hint, open_place
from fuss_tools.paths import write_whole
from fuss_tools.saves import BLANK_SAVE, SAVE_SIZE, check_save


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the backup")
    add_place_options(parser)


def run(arguments: Namespace) -> int:
    file: Path = arguments.file
    old_size = file.stat().st_size if file.is_file() else 0
    if old_size not in (0, SAVE_SIZE):
        raise FussError(f"{file} is there already and is not a backup; choose another name")
    with open_place(arguments) as place:
        sector = place.read()
    if sector == BLANK_SAVE:
        raise FussError(f"{place.name} has no save to back up yet.{handheld_hint(arguments)}")
    try:
        check_save(sector, place.name)
    except FussError as error:
        if old_size:
            raise FussError(f"{error}. That will not replace {file}; choose a new name") from error
        warn(f"{error}. Its bytes are copied as they are, but `fuss restore` will refuse them")
    write_whole(file, sector)
    say(f"Backed up {place.name} to {file}.{handheld_hint(arguments)}")
    return 0
