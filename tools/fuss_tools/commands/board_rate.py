"""fuss board rate"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import track

from fuss_engine.die import SEEDS
from fuss_tools.boards.files import find_board
from fuss_tools.errors import FussError, printable, quoted
from fuss_tools.paths import write_whole
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import game_seed, play_game
from fuss_tools.rating.plot import plot_png
from fuss_tools.rating.tally import Tally
from fuss_tools.records.files import write_record

_MOST_GAMES = 1_000_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help="a board's name, or a .toml file")
    parser.add_argument("--bot", choices=BOTS, default="coach", help="who plays (default: coach)")
    parser.add_argument(
        "--games", type=_whole(1, _MOST_GAMES), default=100, metavar="N", help="default: 100"
    )
    parser.add_argument(
        "--seed",
        type=_whole(0, SEEDS),
        default=0,
        metavar="N",
        help="the same seed plays the same games (default: 0)",
    )
    parser.add_argument("--dash", action="store_true", help="play with the dash house rule")
    parser.add_argument("--records", type=Path, metavar="DIR", help="write each game as a record")
    parser.add_argument(
        "--plot", type=Path, metavar="PNG", help="draw the scores, and where players get caught"
    )


def run(arguments: Namespace) -> int:
    plan = find_board(arguments.board)
    _prepare_outputs(arguments.records, arguments.plot)
    tally = Tally()
    numbers = range(1, arguments.games + 1)
    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    for number in track(numbers, "Playing", console=console, transient=True, disable=quiet):
        seed = game_seed(arguments.seed, number)
        record = play_game(plan, BOTS[arguments.bot], seed, arguments.dash)
        tally.add(record)
        if arguments.records:
            name = f"game-{number:0{len(str(arguments.games))}}.toml"
            write_record(record, arguments.records / name)
    games = f"{tally.games} game{'s' * (tally.games > 1)}{' with dash' * arguments.dash}"
    title = quoted(" ".join(plan.name.split()))
    print(printable(f"{title}: {games} by the {arguments.bot} bot, seed {arguments.seed}"))
    print("\n".join(tally.lines()))
    if arguments.plot:
        write_whole(arguments.plot, plot_png(plan, arguments.bot, tally))
    return 0


def _prepare_outputs(records: Path | None, plot: Path | None) -> None:
    """Refuse a place that cannot be used before the games, not after them."""
    if plot and plot.is_dir():
        raise FussError(f"--plot: {plot} is a folder; name a file such as rating.png")
    if records and records.exists() and not records.is_dir():
        raise FussError(f"--records: {records} is a file; name a folder")
    for folder in (records, plot and plot.parent):
        if folder:
            folder.mkdir(parents=True, exist_ok=True)


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return read
