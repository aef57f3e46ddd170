"""Teach the coach from nothing, by playing itself: python -m fuss_tools.rating.tune

This needs numpy, which comes with the project's `dev` extra.
"""

import argparse
import random
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import track

from fuss_engine.coach.weights import win_coach
from fuss_tools.boards.files import read_board, shipped_paths
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError
from fuss_tools.files.paths import write_whole
from fuss_tools.files.reading import read_text
from fuss_tools.outputs.guard import Guard, Kind
from fuss_tools.rating.learner import Experience, Learner
from fuss_tools.rating.networks import Network, module_text
from fuss_tools.rating.practice import opening, practise, reshuffled

_ROUNDS = 250
_MOVES_A_ROUND = 4000
_ROUNDS_REMEMBERED = 60
_FIRST_RATE, _LAST_RATE = 2e-3, 5e-5


def tune(plans: Sequence[Plan], rounds: int, seed: int) -> Network:
    chance, learner = random.Random(seed), Learner(seed)
    memory: deque[Experience] = deque(maxlen=_ROUNDS_REMEMBERED)
    console = Console(stderr=True)
    for done in track(range(rounds), "Tuning", console=console, disable=not console.is_terminal):
        memory.append(_play_round(plans, learner.network(), chance))
        learner.study(list(memory), _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (done / rounds))
    return learner.network()


def _play_round(plans: Sequence[Plan], network: Network, chance: random.Random) -> Experience:
    # The reshuffled boards keep the coach sound on ones that it has never seen.
    boards = [*plans, *(reshuffled(plan, chance) for plan in chance.choices(plans, k=4))]
    games, moves = [], 0
    while moves < _MOVES_A_ROUND:
        games.append(practise(opening(chance.choice(boards), chance), network, chance))
        moves += len(games[-1])
    return Experience.of(games)


_WEIGHTS = Kind("a module of weights", lambda path: "\nWEIGHTS = (\n" in read_text(path))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Remake the coach's weights.")
    parser.add_argument("--rounds", type=int, default=_ROUNDS, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--out", type=Path, default=Path(win_coach.__file__), metavar="FILE")
    arguments = parser.parse_args(argv)
    if arguments.rounds < 1 or arguments.seed < 0:
        parser.error("--rounds must be 1 or more, and --seed 0 or more")
    try:
        Guard().check(arguments.out, _WEIGHTS, "--out")
    except FussError as error:
        parser.error(str(error))
    plans = [read_board(path) for path in shipped_paths().values()]
    network = tune(plans, arguments.rounds, arguments.seed)
    write_whole(arguments.out, module_text(network, "coach", "tune").encode())
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
