"""fuss puzzle check"""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.commands.arguments import input_file
from fuss_tools.commands.options import add_time_limit
from fuss_tools.errors import FussError, counted, printable, say
from fuss_tools.puzzles.prover import OutOfTime, Prover
from fuss_tools.puzzles.puzzle import (
    MOST_TURNS,
    Puzzle,
    UnsoundError,
    choice_text,
    obvious_actions,
    read_puzzle,
    solve,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=input_file,
        metavar="FILE",
        help=f"a puzzle of at most {MOST_TURNS} turns",
    )
    add_time_limit(parser, "each file")


def run(arguments: Namespace) -> int:
    sound = [_check(path, arguments.seconds) for path in arguments.files]
    return 0 if all(sound) else 1


def _check(path: Path, seconds: int) -> bool:
    try:
        puzzle = read_puzzle(path)
        say(f"{path}: {_proof(puzzle, Prover(time.monotonic() + seconds))}")
    except UnsoundError as error:
        say(f"{path}: not sound: {error}")
    except OutOfTime:
        limit = counted(seconds, "second")
        say(f"{path}: undecided: stopped at the limit of {limit}; raise --seconds, or lower within")
    except FussError as error:
        print(f"fuss: {printable(str(error))}", file=sys.stderr)
    else:
        return True
    return False


def _proof(puzzle: Puzzle, prover: Prover) -> str:
    answer = solve(puzzle, prover)
    kind = "obvious" if answer[0] in obvious_actions(puzzle.start) else "not obvious"
    first, turns = choice_text(puzzle.plan, answer), counted(puzzle.within, "turn")
    return f'sound and {kind}: only "{first}" always wins in {turns}'
