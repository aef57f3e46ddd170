"""python -m fuss_tools.training --goal win|points|race [--players N]"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from rich.progress import track

from fuss_engine.coach import weights
from fuss_tools.commands.arguments import whole_number
from fuss_tools.errors import FussError
from fuss_tools.files.reading import read_text
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.outputs.guard import Guard, Kind
from fuss_tools.training.goals import GOALS
from fuss_tools.training.learner import train
from fuss_tools.training.network import module_text

_COMMAND = "python -m fuss_tools.training"
_WEIGHTS = Kind("a module of weights", lambda path: "\nNETWORK = (\n" in read_text(path))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(_COMMAND, description="Train a network from nothing.")
    add = parser.add_argument
    add("--goal", choices=GOALS, required=True, help="of the coach, the hunter or the racer")
    add("--players", type=int, choices=(1, 2), help="default: both for win, and else 1")
    add("--rounds", type=whole_number(1, 100_000), metavar="N", help="of about 4,000 turns each")
    add("--seed", type=whole_number(0, 2**32), default=0, metavar="N")
    add("--processes", type=whole_number(1, 60), metavar="N", help="default: one for each core")
    add("--out", type=Path, metavar="FILE", help="default: the engine's own module")
    arguments = parser.parse_args(argv)
    goal = GOALS[arguments.goal](arguments.players)
    rounds = arguments.rounds or goal.rounds
    out = arguments.out or Path(weights.__file__).with_name(f"{goal.module}.py")
    try:
        Guard().check(out, _WEIGHTS, "--out")
    except FussError as error:
        parser.error(str(error))
    training = train(goal, rounds, arguments.seed, arguments.processes)
    *_, network = track(training, "Training", rounds)
    command = f"{_COMMAND} --goal {arguments.goal}"
    if goal.players:
        command += f" --players {goal.players}"
    write_whole(out, module_text(network, f"Trained weights. To train anew: {command}").encode())
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
