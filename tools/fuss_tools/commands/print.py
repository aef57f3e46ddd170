"""fuss print"""

import sys
from argparse import ArgumentParser, Namespace

from fuss_tools.boards.files import find_board
from fuss_tools.boards.plan import Plan
from fuss_tools.commands.arguments import Output, name_or_file
from fuss_tools.errors import FussError, printable
from fuss_tools.outputs.guard import PRINT
from fuss_tools.paper.board_layout import Layout, lay_out
from fuss_tools.paper.booklet import make_booklet
from fuss_tools.paper.kit import USUAL_BOARDS, make_kit
from fuss_tools.paper.sizes import PAPERS
from fuss_tools.paper.texts import LANGUAGES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        type=name_or_file,
        action="append",
        metavar="BOARD",
        help="a board's name, or a .toml file; repeat it for more (default: solo and duo)",
    )
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument(
        "--language", type=str.lower, choices=LANGUAGES, default="en", help="default: en"
    )
    parser.add_argument("--puzzles", action="store_true", help="the puzzle booklet, not the game")
    parser.add_argument("--names", action="store_true", help="name the spaces, as records do")
    parser.add_argument("--low-ink", action="store_true", help="outlines on white, with no scenery")
    parser.add_argument(
        "--out", type=Output(PRINT), required=True, metavar="PDF", help="the file to write"
    )


def run(arguments: Namespace) -> int:
    if arguments.puzzles:
        return _print_puzzles(arguments)
    names = arguments.board or USUAL_BOARDS
    boards = [_laid_out(name) for name in names]
    kit = make_kit(boards, arguments.paper, arguments.language, arguments.names, arguments.low_ink)
    arguments.guard.write(arguments.out, kit)
    report = sys.stdout if arguments.out.is_file() else sys.stderr  # the PDF may be in a pipe
    for name, (_, layout) in zip(names, boards, strict=True):
        if (count := layout.sheets.columns * layout.sheets.rows) > 1:
            print(printable(f"{name} takes {count} sheets, to be joined."), file=report)
    print(printable(f"Wrote {arguments.out}. Print it one-sided, at 100%."), file=report)
    return 0


def _print_puzzles(arguments: Namespace) -> int:
    for option in ("board", "names"):
        if getattr(arguments, option):
            raise FussError(f"--{option} is for the paper game, and does not go with --puzzles")
    arguments.guard.write(
        arguments.out, make_booklet(arguments.paper, arguments.language, arguments.low_ink)
    )
    report = sys.stdout if arguments.out.is_file() else sys.stderr
    print(printable(f"Wrote {arguments.out}. The answers are at the back."), file=report)
    return 0


def _laid_out(name: str) -> tuple[Plan, Layout]:
    plan = find_board(name)
    try:
        return plan, lay_out(plan)
    except FussError as error:
        raise FussError(f"{name}: cannot be printed: {error}") from error
