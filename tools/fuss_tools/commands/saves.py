"""fuss scores, backup and restore, on the simulator's save or a handheld's"""

import bisect
import contextlib
import itertools
import json
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fuss_firmware.saves.rewrite import is_flawless
from fuss_firmware.saves.store import Store
from fuss_tools.boards import medals
from fuss_tools.boards.added import AddedBoard, plans_of
from fuss_tools.boards.plan import Plan
from fuss_tools.commands.arguments import Output, input_file
from fuss_tools.commands.options import add_state
from fuss_tools.errors import FussError, say, warn
from fuss_tools.files import paths
from fuss_tools.files.reading import read_bytes
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.flashing import drives, serial_link
from fuss_tools.flashing.installation import Installation
from fuss_tools.flashing.serial_link import Link, PortError
from fuss_tools.outputs.guard import BACKUP
from fuss_tools.records.tour import tour
from fuss_tools.saves import reading
from fuss_tools.saves.state import State, keep_replaced_save

_DAMAGED = "the save is damaged. It is copied as it is, and a restore takes what can be read"


class HandheldSave:
    """It has the same methods as the simulator's `State`."""

    def __init__(self, link: Link) -> None:
        self.name = f"the handheld on {link.port}"
        self.folder = paths.data_folder()  # for copies of what is replaced
        self._link = link
        self._uid = link.identify().uid

    def read_raw(self) -> bytes:
        return self._link.read_nvm(reading.SAVE_SIZE)

    read_save = read_raw

    def write_save(self, sector: bytes) -> None:
        """Only boot.py can convert an older format or make room, and only a reset runs it."""
        self._link.write_nvm(sector)
        if Store(bytearray(sector), lambda: None).awaits_restart:  # type: ignore[arg-type]
            try:
                self._link.reset(self._uid)
            except PortError as error:
                warn(f"the save is written, but {error}; unplug it and plug it in again")

    def added_boards(self) -> list[AddedBoard]:
        """The save has only a hash of each. Its name is in its source, on the drive."""
        boards = []
        for drive in drives.find_drives():
            if isinstance(drive, drives.CircuitPythonDrive) and drive.uid == self._uid:
                boards += Installation(drive.root).added_boards
        return boards


def _add_location_options(parser: ArgumentParser) -> None:
    location = parser.add_mutually_exclusive_group()
    add_state(location)
    location.add_argument(
        "--port", help="a handheld's serial port, or `auto` for the only one plugged in"
    )


@contextlib.contextmanager
def _open_location(arguments: Namespace, writer: str = "") -> Iterator[State | HandheldSave]:
    """`writer` names a command that will write. A handheld's game stops meanwhile."""
    if arguments.port is None:
        state = State(arguments.state)
        with state.locked(writer) if writer else contextlib.nullcontext():
            yield state
    else:
        with Link(serial_link.only_port() if arguments.port == "auto" else arguments.port) as link:
            yield HandheldSave(link)


def _handheld_hint(arguments: Namespace) -> str:
    chosen = arguments.port is not None or arguments.state is not None
    return "" if chosen else " For a handheld, add --port auto."


def configure_scores(parser: ArgumentParser) -> None:
    _add_location_options(parser)
    parser.add_argument(
        "--json", action="store_true", help="the top tens as one list, with an object a score"
    )


def run_scores(arguments: Namespace) -> None:
    with _open_location(arguments) as location:
        sector = location.read_save()
        scores = reading.scores_in(sector, plans_of(location.added_boards()))
    bests = reading.estate_bests_in(sector)
    if arguments.json:
        print(json.dumps(scores))
    elif not (scores or bests):
        say(f"There are no scores yet in {location.name}.{_handheld_hint(arguments)}")
    else:
        say(f"High scores in {location.name}")
        tables = itertools.groupby(scores, lambda score: (score["board"], score["board_name"]))
        for (board, name), table in tables:
            say("\n" + textwrap.fill(name or f"A board that is not at hand ({board})", 72))
            say("\n".join(map(_score_row, table)))
        if bests:
            say("\nBefore dawn")
            for plan in (estate.plan for estate in tour()):
                if plan.estate in bests:
                    say(_estate_row(plan, *bests[plan.estate]))
    if reading.awaits_score(sector) and not arguments.json:
        say("The last game's ending is still open, so any score from it is not stored yet.")


def _estate_row(plan: Plan, score: int, took_tip: bool) -> str:
    earned = ("won", *medals.NAMES)[bisect.bisect(plan.medals, score)]
    notes = [earned, "hints"] if took_tip else [earned]
    return f"  {plan.key:10}  {plan.name:16} {score:3} points  {', '.join(notes)}"


def _score_row(score: dict[str, Any]) -> str:
    notes = ["won" if score["won"] else "lost"]
    notes += [note for note in ("gentle", "dash", "hints") if score[note]]
    if score["night"]:
        notes.append(f"night {score['night']}")
    return (
        f"{score['rank']:4}. {score['initials']:3} {score['score']:4} points "
        f"{score['turns']:5} turns  {', '.join(notes)}"
    )


def configure_backup(parser: ArgumentParser) -> None:
    text = "where to write the backup"
    parser.add_argument("file", type=Output(BACKUP), metavar="FILE", help=text)
    _add_location_options(parser)


def run_backup(arguments: Namespace) -> None:
    file: Path = arguments.file
    with _open_location(arguments) as location:
        sector = location.read_save()
    if sector == reading.BLANK_SAVE:
        raise FussError(f"{location.name} has no save to back up yet.{_handheld_hint(arguments)}")
    with arguments.guard.replacing(file):
        older = file.read_bytes() if file.is_file() else b""
        try:
            reading.check_save(sector, location.name)
        except FussError as error:
            if older:
                message = f"{error}. That will not replace {file}; choose a new name"
                raise FussError(message) from error
            warn(f"{error}. Its bytes are copied as they are, but `fuss restore` will refuse them")
            description = "It holds nothing that this release can read."
        else:
            description = reading.describe_save(sector)
            if not is_flawless(sector):
                warn(_DAMAGED)
        if lost := reading.what_is_lost(older, sector):
            copy = keep_replaced_save(older, location.folder)
            say(f"The older backup has what this one lacks: {lost}. It is kept as {copy}")
        write_whole(file, sector)
    say(f"Backed up {location.name} to {file}.{_handheld_hint(arguments)}")
    say(description)


def configure_restore(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=input_file, metavar="FILE", help="a file from `fuss backup`")
    _add_location_options(parser)


def run_restore(arguments: Namespace) -> None:
    stored = read_bytes(arguments.file, reading.SAVE_SIZE, "a FUSS save")
    reading.check_save(stored, str(arguments.file))
    sector = reading.repaired(stored)
    if sector != stored:
        warn(f"{arguments.file} is damaged, so only what can be read of it is restored")
    with _open_location(arguments, writer="fuss restore") as location:
        replaced = location.read_raw()
        if replaced not in (sector, reading.BLANK_SAVE):
            copy = keep_replaced_save(replaced, location.folder)
            say(f"The save that this replaces is kept as {copy}")
            if lost := reading.what_is_lost(replaced, sector):
                say(f"It has what {arguments.file} lacks: {lost}.")
        if replaced != sector:
            location.write_save(sector)
    say(f"Restored {arguments.file} to {location.name}.{_handheld_hint(arguments)}")
    say(reading.describe_save(sector))
