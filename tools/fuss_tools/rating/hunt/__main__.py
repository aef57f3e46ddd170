"""Teach the hunter from nothing, by playing itself: python -m fuss_tools.rating.hunt PLAYERS

This needs numba and numpy, which come with the project's `dev` extra.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

import fuss_engine
from fuss_engine.coach.hunter_feature_ids import DUO_FEATURES, SOLO_FEATURES
from fuss_engine.rules import AWAKE_LEVEL, MOST_PANIC, TOP_LEVEL, Position
from fuss_tools.boards.files import find_board, read_board, shipped_paths
from fuss_tools.boards.plan import Plan
from fuss_tools.files.paths import write_whole
from fuss_tools.rating.hunt.practice import (
    LONGEST_GAME,
    TARGET,
    Desk,
    Moves,
    desk_for,
    estimate,
    practise,
    room_for,
)
from fuss_tools.rating.hunt.rules import Floats, compiled, game_of, map_of
from fuss_tools.rating.networks import Adam, Network, module_text, whole_numbers
from fuss_tools.rating.practice import reshuffled

# By the number of players: the main board, the features, and as many units as the heap allows.
_KINDS = {1: ("solo", SOLO_FEATURES, 12), 2: ("duo", DUO_FEATURES, 8)}
_ROUNDS = {1: 3000, 2: 1500}
_MOVES_A_ROUND = 8000
_MOVES_A_BOARD = 100
_OTHER_BOARDS = 60
_BATCH = 128
_FIRST_RATE, _LAST_RATE = 3.5e-3, 1e-4
_WARMING_ROUNDS = 20
_STEPS = 78  # stored weights run from -1 to 1, and the commonest are then printable bytes


def teach(players: int, rounds: int, seed: int) -> Network:
    key, features, units = _KINDS[players]
    chance, lots = random.Random(seed), np.random.default_rng(seed)
    shipped = [
        plan for plan in map(read_board, shipped_paths().values()) if plan.players == players
    ]
    # The reshuffled boards keep the hunter sound on ones that it has never seen.
    others = [reshuffled(plan, chance) for plan in chance.choices(shipped, k=_OTHER_BOARDS)]
    plans = [find_board(key), *shipped, *others]
    shares = [15, *[50 / len(shipped)] * len(shipped), *[35 / len(others)] * len(others)]
    boards = [(plan, map_of(plan.board)) for plan in plans]
    weights = lots.uniform(-0.065, 0.085, (features, units)).astype(np.float32)
    desk = desk_for(weights, np.array([-0.3, 0.3] * (units // 2) + [0], np.float32))
    optimisers = Adam(desk.weights), Adam(desk.votes)
    moves = room_for(_MOVES_A_ROUND + _MOVES_A_BOARD + LONGEST_GAME)
    console = Console(stderr=True)
    for done in track(range(rounds), "Tuning", console=console, disable=not console.is_terminal):
        end = 0
        while end < _MOVES_A_ROUND:
            (plan, streets), enough = chance.choices(boards, shares)[0], end + _MOVES_A_BOARD
            while end < enough:
                game = game_of(_opening(plan, chance))
                end = practise(streets, game, desk, moves, end, chance.getrandbits(31))
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (done / rounds)
        rows = np.flatnonzero(moves.facts[:end, TARGET] >= 0)
        for batch in lots.choice(rows, (len(rows) // _BATCH, _BATCH)):
            slopes = np.zeros_like(desk.weights), np.zeros_like(desk.votes)
            _add_slopes(desk, moves, batch, *slopes)
            for optimiser, slope in zip(optimisers, slopes, strict=True):
                optimiser.step(slope, rate * min(1, (done + 1) / _WARMING_ROUNDS))
            np.clip(weights, -1, 1, out=weights)
    return whole_numbers(desk.weights, desk.votes, _STEPS)


def _opening(plan: Plan, chance: random.Random) -> Position:
    """Mostly a new game, and sometimes a muddle from the middle of one."""
    board, position = plan.board, Position(plan.board)
    if chance.random() < 0.3:
        top, awake = chance.randint(AWAKE_LEVEL, TOP_LEVEL), 0.3 + chance.random()
        for house in range(board.reds):
            low, high = (AWAKE_LEVEL, top) if chance.random() < awake else (0, 1)
            position.levels[house] = chance.randint(low, high)
        position.levels[chance.randrange(board.reds)] = chance.randrange(AWAKE_LEVEL)
        position.players[:] = bytes(chance.choices(range(board.size), k=plan.players))
        position.aliens = chance.choices(range(board.size), k=len(position.aliens))
        position.panic = chance.randint(0, MOST_PANIC) if plan.players == 2 else 0
    return position


@compiled
def _add_slopes(desk: Desk, moves: Moves, batch: list[int], weights: Floats, votes: Floats) -> None:
    for row in batch:
        features = moves.features[row]
        error = (estimate(desk, features) - moves.facts[row, TARGET]) / len(batch)
        votes[-1] += error
        for unit in range(len(desk.hidden)):
            if desk.hidden[unit] > 0:
                votes[unit] += error * desk.hidden[unit]
                for at in range(1, features[0] + 1):
                    weights[features[at], unit] += error * desk.votes[unit]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Remake one of the hunter's two networks.")
    parser.add_argument("players", type=int, choices=_KINDS)
    parser.add_argument("--rounds", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: the engine's own")
    arguments = parser.parse_args(argv)
    rounds = _ROUNDS[arguments.players] if arguments.rounds is None else arguments.rounds
    if rounds < 1 or arguments.seed < 0:
        parser.error("--rounds must be 1 or more, and --seed 0 or more")
    name = f"coach_hunter_{_KINDS[arguments.players][0]}.py"
    out = arguments.out or Path(fuss_engine.__file__).with_name(name)
    network = teach(arguments.players, rounds, arguments.seed)
    write_whole(out, module_text(network, "hunter", f"hunt {arguments.players}").encode())
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
