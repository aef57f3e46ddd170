"""fuss print"""

import sys
from argparse import ArgumentParser, Namespace

from fuss_tools.boards.files import find_board
from fuss_tools.commands.arguments import Output, name_or_file
from fuss_tools.errors import FussError, errors_prefixed, printable
from fuss_tools.outputs.guard import PRINT
from fuss_tools.paper.board_layout import lay_out
from fuss_tools.paper.booklet import make_booklet
from fuss_tools.paper.kit import USUAL_BOARDS, make_kit
from fuss_tools.paper.sizes import PAPERS
from fuss_tools.paper.texts import LANGUAGES


def configure_print(parser: ArgumentParser) -> None:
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


def run_print(arguments: Namespace) -> None:
    edition, notes = (arguments.paper, arguments.language), []
    if arguments.puzzles:
        for option in ("board", "names"):
            if getattr(arguments, option):
                raise FussError(f"--{option} is for the paper game, and does not go with --puzzles")
        pdf, advice = make_booklet(*edition, arguments.low_ink), "The answers are at the back."
    else:
        boards = []
        for name in arguments.board or USUAL_BOARDS:
            plan = find_board(name)
            with errors_prefixed(f"{name}: cannot be printed"):
                layout = lay_out(plan)
            boards.append((plan, layout))
            if layout.sheets.count > 1:
                notes.append(f"{name} takes {layout.sheets.count} sheets, to be joined.")
        pdf = make_kit(boards, *edition, arguments.names, arguments.low_ink)
        advice = "Print it one-sided, at 100%."
    arguments.guard.write(arguments.out, pdf)
    report = sys.stdout if arguments.out.is_file() else sys.stderr  # the PDF may be in a pipe
    print(printable("\n".join([*notes, f"Wrote {arguments.out}. {advice}"])), file=report)
