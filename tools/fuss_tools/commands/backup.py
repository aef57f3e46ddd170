"""fuss backup"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.arguments import Output
from fuss_tools.errors import FussError, say, warn
from fuss_tools.flashing.save_places import add_place_options, handheld_hint, open_place
from fuss_tools.outputs.kinds import BACKUP
from fuss_tools.paths import write_whole
from fuss_tools.saves import BLANK_SAVE, check_save


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Output(BACKUP), metavar="FILE", help="where to write the backup"
    )
    add_place_options(parser)


def run(arguments: Namespace) -> int:
    file: Path = arguments.file
    with open_place(arguments) as place:
        sector = place.read()
    if sector == BLANK_SAVE:
        raise FussError(f"{place.name} has no save to back up yet.{handheld_hint(arguments)}")
    try:
        check_save(sector, place.name)
    except FussError as error:
        if file.is_file() and file.stat().st_size:
            raise FussError(f"{error}. That will not replace {file}; choose a new name") from error
        warn(f"{error}. Its bytes are copied as they are, but `fuss restore` will refuse them")
    write_whole(file, sector)
    say(f"Backed up {place.name} to {file}.{handheld_hint(arguments)}")
    return 0
