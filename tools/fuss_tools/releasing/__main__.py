"""Write the page, a UF2 file for each device, the wheel and the paper game into one folder."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from fuss_tools.commands.arguments import Once, check_outputs, input_file, output_folder
from fuss_tools.commands.options import add_compiler
from fuss_tools.errors import FussError, counted, printable, say, some_of, warn
from fuss_tools.files.paths import digest
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.flashing.builder import Builder
from fuss_tools.outputs.guard import Guard, Kind
from fuss_tools.releasing import contents

CHECKSUMS = "SHA256SUMS"

_ROW = re.compile(r"^([0-9a-f]{64})  ((?:\w+/)?\w[\w.+-]*)$", re.MULTILINE)


def _release(arguments: argparse.Namespace, guard: Guard) -> None:
    out = arguments.out
    if arguments.offline:
        os.environ["NPM_CONFIG_OFFLINE"] = "true"  # npm fetches the page's runtime
    builder = Builder(arguments.mpy_cross, arguments.offline)
    items = list(contents.items(builder, contents.given_programs(arguments.uf2)))
    _check_folder(out, [*(item.name for item in items), contents.NOTICES, contents.GUIDE], guard)
    files, missing = {}, []
    for item in items:
        try:
            files[item.name] = item.make()
            say(f"Built {item.name}")
        except contents.UnavailableError as error:
            missing.append(f"  {item.name}: {error}")
    files[contents.GUIDE] = contents.guide([item for item in items if item.name in files])
    files[contents.NOTICES] = contents.licence_notices(with_page=contents.PAGE in files)
    _write_release(out, files)
    say(f"Wrote {counted(len(files), 'file')} and {CHECKSUMS} into {out}.")
    ours = {*_earlier_release(out), out / contents.HOSTED}
    present = {*out.iterdir(), *out.glob(f"{contents.HOSTED}/*")}
    if others := sorted(path.relative_to(out).as_posix() for path in present - ours):
        warn(f"no part of the release, and left in {out}: {some_of(others)}")
    if missing:
        say("\n".join([f"The release lacks {counted(len(missing), 'file')}:", *missing]))


def _check_folder(folder: Path, names: Iterable[str], guard: Guard) -> None:
    """Only an earlier release's files may be replaced. `names` are all that a release can have."""
    earlier = _earlier_release(folder)
    kind = Kind("part of an earlier release", earlier.__contains__)
    for part in (folder, folder / contents.HOSTED):
        guard.check_folder(part, "--out")
    for path in (*earlier, *(folder / name for name in (*names, CHECKSUMS))):
        guard.check(path, kind, "--out")


def _write_release(folder: Path, files: Mapping[str, bytes]) -> None:
    """In an order that leaves every file with its checksum, wherever it is cut short."""
    for path in _earlier_release(folder):
        path.unlink()
    rows = (f"{digest(content, 64)}  {name}\n" for name, content in sorted(files.items()))
    for name, content in {CHECKSUMS: "".join(rows).encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)


def _earlier_release(folder: Path) -> list[Path]:
    """The files that match their checksums, and last the list of checksums."""
    listing = folder / CHECKSUMS
    rows = _ROW.findall(listing.read_text("utf-8", "replace")) if listing.is_file() else []
    if not any(name.startswith("fuss-") for _, name in rows):
        return []
    present = ((checksum, folder / name) for checksum, name in rows if (folder / name).is_file())
    return [*(path for known, path in present if digest(path.read_bytes(), 64) == known), listing]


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
