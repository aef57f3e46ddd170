"""A night's par: the hunter's score with its rolls. To remake: python -m fuss_tools.rating.pars

A game takes the chip a minute or more, so `pars.toml` holds the shipped boards' first nights.
"""

from functools import cache
from pathlib import Path

from rich.progress import track

from fuss_engine.rules import WON
from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.files.reading import read_toml
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.rating.bots import play_for_points
from fuss_tools.rating.games import play_game

NIGHTS = 50
_TABLE = Path(__file__).with_name("pars.toml")


def par(plan: Plan, night: int) -> int:
    """With the default set-up, and no house rules. 0 if the hunter does not win."""
    end = play_game(plan, play_for_points, night).end()
    return end.score() if end.outcome == WON else 0


@cache
def stored_pars(plan: Plan) -> bytes:
    """A byte for each night from 1. Empty for a board that is not shipped, or has been changed."""
    return bytes(read_toml(_TABLE).get(plan.identity.hex(), ()))


def main() -> None:
    lines = ["# By board id, from night 1; 0 for a loss. By `python -m fuss_tools.rating.pars`."]
    for plan in track(shipped_boards(), "Playing"):
        scores = [par(plan, night) for night in range(1, NIGHTS + 1)]
        lines.append(f"{plan.identity.hex()} = {scores}  # {plan.key}")
    write_whole(_TABLE, "\n".join([*lines, ""]).encode())
    print(f"Wrote {_TABLE}")


if __name__ == "__main__":
    main()
