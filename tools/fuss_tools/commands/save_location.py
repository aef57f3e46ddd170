"""The save that `scores`, `backup` and `restore` work on: the simulator's, or a handheld's."""

import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from fuss_firmware.saves.store import Store
from fuss_tools.boards.added import AddedBoard
from fuss_tools.commands.options import add_state
from fuss_tools.errors import warn
from fuss_tools.files import paths
from fuss_tools.flashing import drives, serial_link
from fuss_tools.flashing.installation import Installation
from fuss_tools.flashing.serial_link import Link, PortError
from fuss_tools.saves.reading import SAVE_SIZE
from fuss_tools.saves.state import State


class HandheldSave:
    """It has the same methods as the simulator's `State`."""

    def __init__(self, link: Link) -> None:
        self.name = f"the handheld on {link.port}"
        self.folder = paths.data_folder()  # for copies of what is replaced
        self._link = link
        self._uid = link.identify().uid

    def read_raw(self) -> bytes:
        return self._link.read_nvm(SAVE_SIZE)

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
            if isinstance(drive, drives.CircuitPythonDrive) and drive.identity.uid == self._uid:
                boards += Installation(drive.root).added_boards
        return boards


def add_location_options(parser: ArgumentParser) -> None:
    location = parser.add_mutually_exclusive_group()
    add_state(location)
    location.add_argument(
        "--port", help="a handheld's serial port, or `auto` for the only one plugged in"
    )


@contextlib.contextmanager
def open_location(arguments: Namespace, writer: str = "") -> Iterator[State | HandheldSave]:
    """`writer` names a command that will write. A handheld's game stops meanwhile."""
    if arguments.port is None:
        state = State(arguments.state)
        with state.locked(writer) if writer else contextlib.nullcontext():
            yield state
    else:
        with Link(serial_link.only_port() if arguments.port == "auto" else arguments.port) as link:
            yield HandheldSave(link)


def handheld_hint(arguments: Namespace) -> str:
    chosen = arguments.port is not None or arguments.state is not None
    return "" if chosen else " For a handheld, add --port auto."
