"""fuss board rate"""

import contextlib
import sys
import textwrap
from argparse import ArgumentParser, Namespace

from rich.console import Console
from rich.progress import track

from fuss_engine.house_rules import HouseRules
from fuss_tools.boards.files import find_board
from fuss_tools.commands.arguments import Output, output_folder, whole_number
from fuss_tools.commands.options import add_board, add_seed
from fuss_tools.errors import counted, printable, quoted, say
from fuss_tools.outputs.guard import PICTURE
from fuss_tools.rating.advice import Rating, advice
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import Tally, game_seed, play_game
from fuss_tools.rating.plot import plot_png
from fuss_tools.records.recording import BotRecords

_MOST_GAMES = 1_000_000


def configure(parser: ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument("--bot", choices=BOTS, default="coach", help="who plays (default: coach)")
    parser.add_argument(
        "--games", type=whole_number(1, _MOST_GAMES), default=100, metavar="N", help="default: 100"
    )
    add_seed(parser, "plays the same games")
    parser.add_argument("--dash", action="store_true", help="play with the dash house rule")
    parser.add_argument(
        "--records", type=output_folder, metavar="DIR", help="write each game as a record"
    )
    parser.add_argument(
        "--plot",
        type=Output(PICTURE),
        metavar="PNG",
        help="draw the scores, and where players get caught",
    )
    parser.add_argument(
        "--no-advice", action="store_true", help="only the figures, which takes fewer games"
    )


def run(arguments: Namespace) -> int:
    plan = find_board(arguments.board)
    house_rules = HouseRules(dash=arguments.dash)
    tally = Tally()
    numbers = range(1, arguments.games + 1)
    records = arguments.records and BotRecords(arguments.records, arguments.games, arguments.guard)
    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    with records.held() if records else contextlib.nullcontext():
        for number in track(numbers, "Playing", console=console, transient=True, disable=quiet):
            seed = game_seed(arguments.seed, number)
            record = play_game(plan, BOTS[arguments.bot], seed, house_rules)
            tally.add(record)
            if records:
                records.write(number, record)
    games = counted(tally.games, "game")
    if arguments.dash:
        games += " with dash"
    title = quoted(" ".join(plan.name.split()))
    print(printable(f"{title}: {games} by the {arguments.bot} bot, seed {arguments.seed}"))
    print("\n".join(tally.lines()))
    if arguments.plot:
        arguments.guard.write(arguments.plot, plot_png(plan, arguments.bot, tally))
    if not arguments.no_advice:
        _advise(Rating(plan, arguments.bot, arguments.seed, house_rules, tally), console)
    return 0


def _advise(rating: Rating, console: Console) -> None:
    sys.stdout.flush()
    with console.status("Trying changes") if sys.stderr.isatty() else contextlib.nullcontext():
        lines = list(advice(rating))
    for heading, text in lines:
        first = f"{heading:10}"
        wrapped = textwrap.wrap(
            text,
            79,
            initial_indent=first,
            subsequent_indent=" " * len(first),
            break_on_hyphens=False,
        )
        say("\n".join(wrapped))
