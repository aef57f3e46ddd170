"""The `fuss` command. Each subcommand is a module in `commands` with `configure` and `run`."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence

from fuss_firmware import VERSION
from fuss_tools.commands.arguments import Once, check_outputs
from fuss_tools.errors import FussError, printable

_COMMANDS = {
    "play": "play the firmware on this computer",
    "press": "press the firmware's buttons with no window, and print its screen",
    "demo": "let the coach play a whole game through the firmware's buttons",
    "scores": "show the high scores of the simulator or a handheld",
    "replay": "show game records in words or as JSON",
    "build": "write what belongs on the CIRCUITPY drive into a folder",
    "flash": "put the game on a handheld",
    "uf2": "make one file with CircuitPython and the game, to drag onto a handheld",
    "doctor": "check a handheld and say how to fix what is wrong",
    "backup": "copy a whole save into a file",
    "restore": "put a backed-up save back",
    "print": "make the paper game as a PDF",
    "web": "make the game as one web page",
}
_BOARD_COMMANDS = {
    "new": "write a small board to start from",
    "show": "show a board as the firmware draws it",
    "check": "list everything that keeps a board off a handheld",
    "rate": "measure how hard a board is, and say what to try",
    "list": "list the boards that were added to the simulator or a handheld",
    "remove": "take an added board away, and keep a copy",
}
_PUZZLE_COMMANDS = {
    "check": "prove a puzzle, or say why it is not sound",
    "find": "search a board for puzzles",
}
_DEVICE_COMMANDS = {
    "list": "list the devices that come with the game",
    "new": "write a device file for your own wiring",
    "check": "list everything that is wrong with a device file",
}
_GROUPS = {
    "device": ("list devices, and make and check device files", _DEVICE_COMMANDS),
    "board": ("make, show, check, rate, list and remove boards", _BOARD_COMMANDS),
    "puzzle": ("check and find puzzles", _PUZZLE_COMMANDS),
}


def parser_for(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fuss", description="FUSS: wake the estate, and run!")
    parser.add_argument("--version", action="version", version=f"FUSS {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers: dict[tuple[str, ...], argparse.ArgumentParser] = {
        (name,): commands.add_parser(name, help=text, description=text)
        for name, text in _COMMANDS.items()
    }
    for group, (summary, members) in _GROUPS.items():
        group_parser = commands.add_parser(group, help=summary)
        group_commands = group_parser.add_subparsers(required=True, metavar="COMMAND")
        for name, text in members.items():
            parsers[group, name] = group_commands.add_parser(name, help=text, description=text)
    # Only the chosen command is imported, so that `fuss replay` does not wait for a PDF library.
    for path, chosen in parsers.items():
        if tuple(words[: len(path)]) == path:
            module = importlib.import_module(f"fuss_tools.commands.{'_'.join(path)}")
            chosen.register("action", None, Once)
            module.configure(chosen)
            chosen.set_defaults(run=module.run, parser=chosen)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # accents on a console that lacks them
    try:
        arguments = parser_for(words).parse_args(words or ["--help"])
        arguments.guard = check_outputs(arguments.parser, arguments)
        return int(arguments.run(arguments))
    except FussError as error:
        print(f"fuss: {printable(str(error))}", file=sys.stderr)
    except BrokenPipeError:
        sys.stdout = io.StringIO()  # the reader has gone, and the flush at exit would fail again
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(printable(f"fuss: {place}{error.strerror or error}"), file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
