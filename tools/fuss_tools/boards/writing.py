"""A board as the table of its file, and as text that is fit to edit."""

import json
import textwrap

from fuss_tools.boards.plan import Plan
from fuss_tools.files.reading import FORMAT, Table


def board_table(plan: Plan) -> Table:
    table: Table = {
        "format": FORMAT,
        "name": plan.name,
        "players": plan.players,
        "start": plan.names[plan.start],
        "entry": plan.names[plan.entry],
        "ufo": list(plan.ufo),
        "red": list(plan.names[: plan.reds]),
        "streets": [[plan.names[a], plan.names[b]] for a, b in plan.streets],
        "spaces": dict(zip(plan.names, map(list, plan.points), strict=True)),
    }
    for kind, *box in plan.scenery:
        table.setdefault("scenery", {}).setdefault(kind, []).append(box)
    return table


def board_text(plan: Plan, comment: str) -> str:
    """For a board whose spaces have plain names."""
    table = board_table(plan)
    spaces, scenery = dict(sorted(table.pop("spaces").items())), table.pop("scenery", {})
    del table["streets"]
    runs = "".join(f"  {json.dumps([plan.names[at] for at in run])},\n" for run in _runs(plan))
    heading = textwrap.fill(comment, 100, initial_indent="# ", subsequent_indent="# ")
    text = f"{heading}\n{key_lines(table)}streets = [\n{runs}]\n\n[spaces]\n{key_lines(spaces)}"
    return f"{text}\n[scenery]\n{key_lines(scenery)}" if scenery else text


def key_lines(table: Table) -> str:
    """A line for each key, where tomli_w would take one for each item of a list."""
    values = (json.dumps(value, ensure_ascii=False) for value in table.values())
    return "".join(f"{key} = {value}\n" for key, value in zip(table, values, strict=True))


def _runs(plan: Plan) -> list[list[int]]:
    """The streets, joined end to end."""
    left, runs = list(plan.streets), []
    while left:
        run = list(left.pop(0))
        for _ in range(2):
            while street := next((street for street in left if run[-1] in street), None):
                left.remove(street)
                run.append(sum(street) - run[-1])
            run.reverse()
        runs.append(run)
    return runs
