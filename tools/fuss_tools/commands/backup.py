"""fuss backup"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from fuss_firmware.saves.shortest import is_flawless
from fuss_tools.arguments import Output
from fuss_tools.errors import FussError, say, warn
from fuss_tools.flashing.save_places import add_place_options, handheld_hint, open_place
from fuss_tools.outputs.kinds import BACKUP
from fuss_tools.paths import write_whole
from fuss_tools.saves import BLANK_SAVE, check_save, describe_save, scores_in
from fuss_tools.state import keep_replaced_save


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
    older = file.read_bytes() if file.is_file() else b""
    try:
        check_save(sector, place.name)
    except FussError as error:
        if older:
            raise FussError(f"{error}. That will not replace {file}; choose a new name") from error
        warn(f"{error}. Its bytes are copied as they are, but `fuss restore` will refuse them")
        holds = "nothing that this release can read"
    else:
        holds = describe_save(sector)
        if not is_flawless(sector):
            warn("the save is damaged. It is copied as it is, and a restore takes what can be read")
        if older and not _scores(older) <= _scores(sector):
            copy = keep_replaced_save(older, place.folder)
            say(f"The older backup has scores that this one lacks, so it is kept as {copy}")
    write_whole(file, sector)
    say(f"Backed up {place.name} to {file}.{handheld_hint(arguments)}")
    say(f"It holds {holds}.")
    return 0


def _scores(sector: bytes) -> Counter[str]:
    return Counter(repr({**score, "rank": None}) for score in scores_in(sector))
