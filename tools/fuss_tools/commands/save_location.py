"""The save that `scores`, `backup` and `restore` work on: the simulator's, or a handheld's."""

import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fuss_firmware.saves.store import Store
from fuss_tools.boards.added import plans_of
from fuss_tools.boards.plan import Plan
from fuss_tools.commands.options import add_state
from fuss_tools.errors import warn
from fuss_tools.files import paths
from fuss_tools.flashing import drives, ports
from fuss_tools.flashing.installation import Installation
from fuss_tools.flashing.serial_link import Link, PortError
from fuss_tools.saves.reading import SAVE_SIZE
from fuss_tools.saves.state import State


@dataclass(frozen=True)
class SaveLocation:
    name: str
    read: Callable[[], bytes]
    read_raw: Callable[[], bytes]  # even what is too damaged for `read`
    write: Callable[[bytes], None]
    added_boards: Callable[[], list[Plan]]
    folder: Path  # on the laptop, for copies of what is replaced


def add_location_options(parser: ArgumentParser) -> None:
    location = parser.add_mutually_exclusive_group()
    add_state(location)
    location.add_argument(
        "--port", help="a handheld's serial port, or `auto` for the only one plugged in"
    )


@contextlib.contextmanager
def open_location(arguments: Namespace, writer: str = "") -> Iterator[SaveLocation]:
    """`writer` names a command that will write. A handheld's game stops meanwhile."""
    if arguments.port is None:
        state = State(arguments.state)
        with state.locked(writer) if writer else contextlib.nullcontext():
            yield SaveLocation(
                state.name,
                state.read_save,
                state.read_raw,
                state.write_save,
                lambda: plans_of(state.added_boards()),
                state.folder,
            )
        return
    with Link(ports.only_port() if arguments.port == "auto" else arguments.port) as link:
        uid = link.identify().uid
        read_nvm = partial(link.read_nvm, SAVE_SIZE)
        yield SaveLocation(
            f"the handheld on {link.port}",
            read_nvm,
            read_nvm,
            partial(_write_to_handheld, link, uid),
            lambda: _boards_on_drive(uid),
            paths.data_folder(),
        )


def handheld_hint(arguments: Namespace) -> str:
    chosen = arguments.port is not None or arguments.state is not None
    return "" if chosen else " For a handheld, add --port auto."


def _write_to_handheld(link: Link, uid: str, sector: bytes) -> None:
    """Only boot.py can convert an older format or make room, and only a reset runs it."""
    link.write_nvm(sector)
    if Store(bytearray(sector), lambda: None).awaits_restart:  # type: ignore[arg-type]
        try:
            link.reset(uid)
        except PortError as error:
            warn(f"the save is written, but {error}; unplug it and plug it in again")


def _boards_on_drive(uid: str) -> list[Plan]:
    """The save knows an added board only by a hash; its name is in its source, on the drive."""
    return [
        plan
        for drive in drives.find_drives()
        if isinstance(drive, drives.CircuitPythonDrive) and drive.identity.uid == uid
        for plan in plans_of(Installation(drive.root).added_boards)
    ]
