"""fuss build"""

from argparse import ArgumentParser, Namespace

from fuss_firmware.drive import RELEASE_FILE
from fuss_tools.arguments import output_folder
from fuss_tools.boards.added import BoardChange, read_new_boards
from fuss_tools.build.release import build_release
from fuss_tools.commands.options import add_compiler, add_device, add_new_boards
from fuss_tools.devices import find_device
from fuss_tools.errors import FussError, printable

# What an earlier build may have left that this one does not replace. A stale .py would even win.
_OURS = (
    "fuss/**/*",
    "lib/fuss_*/**/*",
    "lib/adafruit_display_text/__init__.*py",
    "lib/adafruit_display_text/label.*py",
    "lib/adafruit_ticks.*py",
    "lib/neopixel.*py",
)


def configure(parser: ArgumentParser) -> None:
    add_device(parser)
    parser.add_argument("--out", type=output_folder, metavar="DIR", required=True)
    add_compiler(parser)
    add_new_boards(parser, "a board to add")


def run(arguments: Namespace) -> int:
    device, out = find_device(arguments.device), arguments.out
    added = BoardChange((), read_new_boards(arguments.board)).plans_for(device)
    files = build_release(device, added, arguments.mpy_cross)
    if (out / "boot_out.txt").exists():
        raise FussError(f"{out} is a CircuitPython drive; `fuss flash` updates one safely")
    if (out / RELEASE_FILE).is_file():
        for path in [path for pattern in _OURS for path in out.glob(pattern) if path.is_file()]:
            path.unlink()
    elif in_the_way := [name for name in files if (out / name).exists()]:
        raise FussError(
            f"{out} already holds {in_the_way[0]}, from no build; choose an empty folder"
        )
    for name in sorted(files, key=lambda name: name != RELEASE_FILE):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(files[name])
    size = sum(map(len, files.values())) // 1024
    print(printable(f"Wrote {len(files)} files, {size} KB, for {device.name}."))
    print(printable(f"Copy everything in {out} to the CIRCUITPY drive."))
    return 0
