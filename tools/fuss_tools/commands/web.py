"""fuss web"""

from argparse import ArgumentParser, Namespace

from fuss_tools.boards.added import BoardChange, read_new_boards
from fuss_tools.commands.arguments import Output
from fuss_tools.commands.options import add_new_boards
from fuss_tools.errors import say
from fuss_tools.outputs.guard import PAGE
from fuss_tools.web.page import browser, build_page


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Output(PAGE), metavar="FILE", required=True)
    add_new_boards(parser, "a board to add")


def run(arguments: Namespace) -> int:
    added = BoardChange((), read_new_boards(arguments.board)).plans_for(browser())
    page = build_page(added)
    arguments.guard.write(arguments.out, page)
    say(f"Wrote {arguments.out}, {len(page) // 1000} KB. Open it, send it, or put it on any host.")
    return 0
