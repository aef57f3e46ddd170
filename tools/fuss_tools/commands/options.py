"""Options that several commands share."""

from argparse import ArgumentParser
from pathlib import Path

from fuss_tools.devices import DEFAULT_DEVICE


def add_device(parser: ArgumentParser, default: str | None = DEFAULT_DEVICE) -> None:
    text = f"{DEFAULT_DEVICE} (the default), macropad, picopad, picosystem, or a device file"
    parser.add_argument("--device", metavar="NAME", default=default, help=text)


def add_simulator_options(parser: ArgumentParser, default_state: str) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same N gives the same games")
    parser.add_argument(
        "--state",
        type=Path,
        metavar="DIR",
        help=f"where nvm.bin is kept (default: {default_state})",
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="save the game as a record")
