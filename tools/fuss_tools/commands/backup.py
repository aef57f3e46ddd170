"""fuss backup"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_firmware.saves.rewrite import is_flawless
from fuss_tools.commands.arguments import Output
from fuss_tools.commands.save_location import add_location_options, handheld_hint, open_location
from fuss_tools.errors import FussError, say, warn
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.outputs.guard import BACKUP
from fuss_tools.saves.reading import BLANK_SAVE, check_save
from fuss_tools.saves.replacing import describe_save, keep_replaced_save, what_is_lost

_DAMAGED = "the save is damaged. It is copied as it is, and a restore takes what can be read"


def configure(parser: ArgumentParser) -> None:
    text = "where to write the backup"
    parser.add_argument("file", type=Output(BACKUP), metavar="FILE", help=text)
    add_location_options(parser)


def run(arguments: Namespace) -> int:
    file: Path = arguments.file
    with open_location(arguments) as location:
        sector = location.read_save()
    if sector == BLANK_SAVE:
        raise FussError(f"{location.name} has no save to back up yet.{handheld_hint(arguments)}")
    with arguments.guard.replacing(file):
        older = file.read_bytes() if file.is_file() else b""
        try:
            check_save(sector, location.name)
        except FussError as error:
            if older:
                message = f"{error}. That will not replace {file}; choose a new name"
                raise FussError(message) from error
            warn(f"{error}. Its bytes are copied as they are, but `fuss restore` will refuse them")
            description = "It holds nothing that this release can read."
        else:
            description = describe_save(sector)
            if not is_flawless(sector):
                warn(_DAMAGED)
        if lost := what_is_lost(older, sector):
            copy = keep_replaced_save(older, location.folder)
            say(f"The older backup has what this one lacks: {lost}. It is kept as {copy}")
        write_whole(file, sector)
    say(f"Backed up {location.name} to {file}.{handheld_hint(arguments)}")
    say(description)
    return 0
