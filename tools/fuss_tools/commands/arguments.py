"""What each argument of a command is for, so that all commands are checked in one place.

An argument that names a file or a folder takes one of the types here, and never a bare `Path`.
"""

from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fuss_tools.files.paths import STATE_FILES, data_folder
from fuss_tools.files.reading import given_path, is_file
from fuss_tools.outputs.guard import Guard, Kind


def input_file(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the name is empty")
    return given_path(text)


def name_or_file(text: str) -> str:
    """A board or a device: one that comes with the game, or a file."""
    path = input_file(text)
    return str(path) if text.startswith("~") else text


# These read a name as `input_file` does. `check_outputs` tells them apart by identity.
def state_folder(text: str) -> Path:
    return input_file(text)


def drive_folder(text: str) -> Path:
    return input_file(text)


def output_folder(text: str) -> Path:
    """The command checks each file that it puts there, with `arguments.guard`."""
    return input_file(text)


@dataclass(frozen=True)
class Output:
    kind: Kind

    def __call__(self, text: str) -> Path:
        return input_file(text)


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return read


class Once(Action):
    """Refuses an option that is given twice, where argparse would silently keep the last."""

    def __call__(
        self, parser: ArgumentParser, arguments: Namespace, value: Any, option: str | None = None
    ) -> None:
        given = vars(arguments).setdefault("given", set())
        if self.dest in given:
            raise ArgumentError(self, "given twice, and only one can be used")
        given.add(self.dest)
        setattr(arguments, self.dest, value)


def check_outputs(parser: ArgumentParser, arguments: Namespace) -> Guard:
    """Refuse an output that would replace the wrong thing, or that cannot be written."""
    guard, values = Guard(), []
    for action in parser._actions:
        option = action.option_strings[0] if action.option_strings else str(action.metavar)
        given = getattr(arguments, action.dest, None)
        listed = given if isinstance(given, list) else [given]
        values += [(action.type, option, value) for value in listed if value is not None]
    for state in (data_folder(), *(value for role, _, value in values if role is state_folder)):
        for name in STATE_FILES:
            guard.protect(state / name, f"part of the simulator's state in {state}")
    for role, option, value in values:
        if role in (input_file, name_or_file) and is_file(Path(value)):
            guard.protect(Path(value), f"read as {option}")
    for role, option, value in values:
        if isinstance(role, Output):
            guard.claim(value, role.kind, option)
        elif role is output_folder:
            guard.check_folder(value, option)
    return guard
