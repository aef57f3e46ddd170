"""fuss puzzle check and find"""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from fuss_tools.boards.files import find_board
from fuss_tools.boards.plan import Plan
from fuss_tools.commands.arguments import input_file, output_folder, whole_number
from fuss_tools.commands.options import add_board, add_seed
from fuss_tools.errors import FussError, counted, print_error, say
from fuss_tools.files.paths import digest
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.outputs.guard import Kind
from fuss_tools.puzzles.finder import try_endgames
from fuss_tools.puzzles.prover import OutOfTime, Prover
from fuss_tools.puzzles.puzzle import (
    MOST_TURNS,
    THEMES,
    Puzzle,
    UnsoundError,
    choice_text,
    obvious_actions,
    puzzle_text,
    read_puzzle,
    solve,
)

_USUAL_LENGTHS = (3, 4, 5, 6)


def configure_check(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=input_file,
        metavar="FILE",
        help=f"a puzzle of at most {MOST_TURNS} turns",
    )
    _add_time_limit(parser, "each file")


def run_check(arguments: Namespace) -> int:
    sound = [_check_file(path, arguments.seconds) for path in arguments.files]
    return 0 if all(sound) else 1


def _check_file(path: Path, seconds: int) -> bool:
    try:
        puzzle = read_puzzle(path)
        answer = solve(puzzle, Prover(time.monotonic() + seconds))
    except UnsoundError as error:
        say(f"{path}: not sound: {error}")
    except OutOfTime:
        limit = counted(seconds, "second")
        say(f"{path}: undecided: stopped at the limit of {limit}; raise --seconds, or lower within")
    except FussError as error:
        print_error(error)
    else:
        kind = "obvious" if answer[0] in obvious_actions(puzzle.start) else "not obvious"
        first, turns = choice_text(puzzle.plan, answer), counted(puzzle.within, "turn")
        say(f'{path}: sound and {kind}: only "{first}" always wins in {turns}')
        return True
    return False


def configure_find(parser: ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument(
        "--within",
        type=whole_number(1, MOST_TURNS),
        metavar="N",
        help=f"the number of turns, {MOST_TURNS} at most (default: 3 to 6)",
    )
    parser.add_argument("--theme", choices=THEMES, help="what the puzzles must turn on")
    parser.add_argument(
        "--count", type=whole_number(1, 1000), default=1, metavar="N", help="default: 1"
    )
    add_seed(parser, "finds the same puzzles")
    _add_time_limit(parser, "the search")
    parser.add_argument(
        "--out", type=output_folder, metavar="DIR", help="write files there (default: print them)"
    )


def run_find(arguments: Namespace) -> None:
    plan = find_board(arguments.board)
    if arguments.theme == "passing" and plan.players == 1:
        raise FussError(f"--theme passing needs a board for two, and {arguments.board} is for one")
    for number, puzzle in enumerate(_search(plan, arguments)):
        if arguments.out:
            _write_puzzle(puzzle, arguments)
        else:
            separator = "\n# ----------\n\n" if number else ""
            say(separator + puzzle_text(puzzle).rstrip())


def _search(plan: Plan, arguments: Namespace) -> Iterator[Puzzle]:
    lengths = [arguments.within] if arguments.within else _USUAL_LENGTHS
    began = time.monotonic()
    found = tried = 0
    endgames = try_endgames(
        plan, lengths, arguments.theme, arguments.seed, began + arguments.seconds
    )
    with Progress(
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        bar = progress.add_task("Searching", total=1)
        for tried, puzzle in enumerate(endgames, 1):
            if puzzle:
                found += 1
                yield puzzle
            if found == arguments.count:
                return
            share = max(found / arguments.count, (time.monotonic() - began) / arguments.seconds)
            progress.update(bar, completed=share, description=f"{found} found, {tried} tried")
    raise FussError(
        f"stopped at the limit of {counted(arguments.seconds, 'second')}, with {found} of "
        f"{counted(arguments.count, 'puzzle')} found in {counted(tried, 'position')}; "
        "raise --seconds, or try another --within or --theme"
    )


def _write_puzzle(puzzle: Puzzle, arguments: Namespace) -> None:
    """A file is named after its content, so that searches can share a folder."""
    content = puzzle_text(puzzle).encode()
    path = arguments.out / f"puzzle-{puzzle.within}-{digest(content, 8)}.toml"
    same = Kind("this puzzle as FUSS wrote it", lambda old: old.read_bytes() == content)
    arguments.guard.check(path, same, "--out")
    write_whole(path, content)
    say(f"Wrote {path}.")


def _add_time_limit(parser: ArgumentParser, what: str) -> None:
    parser.add_argument(
        "--seconds",
        type=whole_number(1, 86_400),
        default=30,
        metavar="N",
        help=f"the limit of time for {what} (default: 30)",
    )
