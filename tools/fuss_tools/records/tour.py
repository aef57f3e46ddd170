"""The estates of the tour. Each is a record with no turns."""

from functools import cache

from fuss_tools.boards.files import estate_paths, shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError
from fuss_tools.files.paths import ESTATES
from fuss_tools.files.reading import read_text
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Record

ORDER = ESTATES / "order.txt"


@cache
def tour() -> tuple[Record, ...]:
    """In the order of play."""
    names = [line for line in read_text(ORDER).split("\n") if line and not line.startswith("#")]
    if sorted(names) != sorted(estate_paths()):
        raise FussError(f"{ORDER}: it must name each estate's file once")
    return tuple(read_record(estate_paths()[name]) for name in names)


def built_in_plans() -> list[Plan]:
    """Whatever a game in the save can be on, but for added boards."""
    return [*shipped_boards(), *(estate.plan for estate in tour())]
