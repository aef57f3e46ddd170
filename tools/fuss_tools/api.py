"""What other programs may import from the laptop tools. The rest of `fuss_tools` may change."""

from fuss_tools.boards.files import find_board
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Record, Turn

__all__ = ["FussError", "Plan", "Record", "Turn", "find_board", "read_record"]
