"""fuss scores"""

import itertools
import json
import textwrap
from argparse import ArgumentParser, Namespace
from typing import Any

from fuss_tools.boards.added import plans_of
from fuss_tools.commands.save_location import add_location_options, handheld_hint, open_location
from fuss_tools.errors import say
from fuss_tools.saves.reading import scores_in


def configure(parser: ArgumentParser) -> None:
    add_location_options(parser)
    parser.add_argument("--json", action="store_true", help="one list, with an object a score")


def run(arguments: Namespace) -> int:
    with open_location(arguments) as location:
        scores = scores_in(location.read_save(), plans_of(location.added_boards()))
    if arguments.json:
        print(json.dumps(scores))
    elif not scores:
        say(f"There are no scores yet in {location.name}.{handheld_hint(arguments)}")
    else:
        say(f"High scores in {location.name}")
        tables = itertools.groupby(scores, lambda score: (score["board"], score["board_name"]))
        for (board, name), table in tables:
            say("\n" + textwrap.fill(name or f"A board that is not at hand ({board})", 72))
            say("\n".join(map(_row, table)))
    return 0


def _row(score: dict[str, Any]) -> str:
    notes = ["won" if score["won"] else "caught"]
    notes += [note for note in ("dash", "hints") if score[note]]
    if score["night"]:
        notes.append(f"night {score['night']}")
    return (
        f"{score['rank']:4}. {score['initials']:3} {score['score']:4} points "
        f"{score['turns']:5} turns  {', '.join(notes)}"
    )
