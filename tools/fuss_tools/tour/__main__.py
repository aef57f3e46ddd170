"""python -m fuss_tools.tour [--rate GAMES]"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuss_tools.boards.files import read_board
from fuss_tools.boards.writing import board_text, key_lines
from fuss_tools.commands.arguments import whole_number
from fuss_tools.errors import errors_prefixed
from fuss_tools.files.paths import ESTATES
from fuss_tools.files.reading import FORMAT, Table, read_toml
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.generator.boards import draw_board
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Record, turn_text
from fuss_tools.records.setup import describe
from fuss_tools.records.tour import ORDER, tour
from fuss_tools.tour import curve
from fuss_tools.tour.making import gold_win, make_estate

DESIGN = Path(__file__).with_name("design.toml")
_COMMAND = "python -m fuss_tools.tour"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        _COMMAND, description="Make what design.toml lists and boards/estates/ lacks."
    )
    parser.add_argument(
        "--rate",
        type=whole_number(1, 100_000),
        metavar="GAMES",
        help="make nothing, and print the curve from so many games of each bot on each estate",
    )
    arguments = parser.parse_args(argv)
    with ProcessPoolExecutor() as pool:
        if arguments.rate:
            figures = list(pool.map(partial(curve.rate, games=arguments.rate), tour()))
            print("\n".join(curve.table(tour(), figures)))
            return
        design = read_toml(DESIGN)
        for key, row in design["plans"].items():
            write_plan(ESTATES, key, row)
        places = range(1, len(design["estates"]) + 1)
        names = list(pool.map(partial(write_estate, ESTATES), places, design["estates"]))
    heading = f"# The order of play. Written by `{_COMMAND}`."
    write_whole(ORDER, "\n".join([heading, *names, ""]).encode())


def write_plan(folder: Path, key: str, row: Table) -> None:
    plan = draw_board(row["place"], row["size"], row["players"], row["seed"])
    comment = "Streets that estates of the tour share. Each has its own houses and start."
    _write_new(
        folder / "plans" / f"{key}.toml", board_text(replace(plan, name=row["name"]), comment)
    )


def write_estate(folder: Path, place: int, row: Table) -> str:
    """With a game that earns its gold. Returns its name."""
    name, board = f"estate-{row['id']}", f"plans/{row['plan']}.toml"
    path, win_path = folder / f"{name}.toml", folder / "wins" / f"{name}.toml"
    if not path.exists():
        streets, aims = read_board(folder / board), curve.aims_at(place)
        with errors_prefixed(name):
            estate = make_estate(streets, row, aims)
        plan = estate.plan
        table = {
            "format": FORMAT,
            **{key: row[key] for key in row if key == "id" or key.startswith("name")},
            "board": board,
            "red": plan.names[: plan.reds],
            "start": plan.names[plan.start],
            "medals": plan.medals,
            "turns": [],
        }
        _write_new(path, key_lines(table) + _setup_text(estate))
    if not win_path.exists():
        estate = read_record(path)
        night, game = gold_win(estate)
        turns = [turn_text(estate.plan, turn) for turn in game.turns]
        table = {"format": FORMAT, "board": f"../{path.name}", "turns": turns}
        _write_new(win_path, f"# Night {night}\n{key_lines(table)}{_setup_text(estate)}")
    return name


def _setup_text(estate: Record) -> str:
    setup = describe(estate.plan, estate.start)
    return "\n[setup]\n" + key_lines(
        {key: setup[key] for key in ("dawn", "resting") if key in setup}
    )


def _write_new(path: Path, text: str) -> None:
    """What is there stays, for saves hold its scores."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())
        print(f"Wrote {path}", flush=True)


if __name__ == "__main__":
    main()
