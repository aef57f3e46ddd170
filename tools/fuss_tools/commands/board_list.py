"""fuss board list"""

from argparse import ArgumentParser, Namespace

from fuss_tools.boards.added import MOST_ADDED_BOARDS
from fuss_tools.commands.options import add_board_place
from fuss_tools.errors import counted, quoted, say
from fuss_tools.flashing.installation import Installation
from fuss_tools.flashing.prompts import Prompter
from fuss_tools.flashing.target import running_drive
from fuss_tools.saves.state import State


def configure(parser: ArgumentParser) -> None:
    add_board_place(parser)


def run(arguments: Namespace) -> int:
    if arguments.drive:
        root = running_drive(arguments.drive, None, Prompter(yes=False)).root
        place, boards = str(root), Installation(root).added_boards
    else:
        state = State(arguments.state)
        place, boards = state.name, state.added_boards()
    say(f"{counted(len(boards), 'added board')} in {place}, with room for {MOST_ADDED_BOARDS}.")
    width = max((len(board.key) for board in boards), default=0)
    for board in boards:
        if plan := board.plan:
            facts = f"{counted(plan.players, 'player')}, {counted(len(plan.names), 'space')}"
            about = f"{quoted(' '.join(plan.name.split()))}, {facts}"
        else:
            about = f"left out of the game: {board.fault.splitlines()[0]}"
        say(f"  {board.key:{width}}  {about}")
    return 0
