"""fuss board new"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.boards import files
from fuss_tools.commands.arguments import Output
from fuss_tools.errors import FussError, say
from fuss_tools.outputs.guard import NEW_FILE


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Output(NEW_FILE), metavar="FILE", help="the new file, ending in .toml"
    )


def run(arguments: Namespace) -> int:
    path = arguments.file
    if path.suffix.lower() != ".toml":
        raise FussError(f"{path}: a board file's name must end in .toml")
    arguments.guard.write(path, Path(files.__file__).with_name("starter.toml").read_bytes())
    say(f"Wrote {path}. Edit it, then try `fuss board check`, `show` and `rate` on it.")
    return 0
