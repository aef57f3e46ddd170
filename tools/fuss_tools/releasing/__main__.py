"""Write the page, a UF2 file for each device, the wheel and the paper game into one folder."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from fuss_tools.commands.arguments import Once, check_outputs, input_file, output_folder
from fuss_tools.commands.options import add_compiler
from fuss_tools.errors import FussError, counted, printable, say, some_of, warn
from fuss_tools.flashing.builder import Builder
from fuss_tools.outputs.guard import Guard
from fuss_tools.releasing import contents, folder
from fuss_tools.releasing.notices import NOTICES, licence_notices


def _release(arguments: argparse.Namespace, guard: Guard) -> None:
    out = arguments.out
    if arguments.offline:
        os.environ["NPM_CONFIG_OFFLINE"] = "true"  # npm fetches the page's runtime
    builder = Builder(arguments.mpy_cross, arguments.offline)
    items = list(contents.items(builder, contents.given_programs(arguments.uf2)))
    folder.check_folder(out, [*(item.name for item in items), NOTICES, contents.GUIDE], guard)
    files, missing = {}, []
    for item in items:
        try:
            files[item.name] = item.make()
            say(f"Built {item.name}")
        except contents.UnavailableError as error:
            missing.append(f"  {item.name}: {error}")
    files[contents.GUIDE] = contents.guide([item for item in items if item.name in files])
    files[NOTICES] = licence_notices(with_page=contents.PAGE in files)
    folder.write_release(out, files)
    say(f"Wrote {counted(len(files), 'file')} and {folder.CHECKSUMS} into {out}.")
    if others := folder.strangers(out):
        warn(f"no part of the release, and left in {out}: {some_of(others)}")
    if missing:
        say("\n".join([f"The release lacks {counted(len(missing), 'file')}:", *missing]))


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m fuss_tools.releasing", description=__doc__)
    parser.register("action", None, Once)
    add = parser.add_argument
    add("--out", type=output_folder, default=Path("dist"), metavar="DIR", help="default: dist")
    text = "a device's CircuitPython, in place of the download; repeat it for several"
    add("--uf2", type=input_file, action="append", default=[], metavar="FILE", help=text)
    add_compiler(parser)
    add("--offline", action="store_true", help="download nothing")
    arguments = parser.parse_args(words)
    try:
        _release(arguments, check_outputs(parser, arguments))
    except (FussError, OSError) as error:
        print(printable(f"release: {error}"), file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
