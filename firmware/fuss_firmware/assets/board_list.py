"""The list of the boards on the drive, for the menus."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.assets import texts
from fuss_firmware.assets.boards import BoardFile
from fuss_firmware.drive import read_chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.house_rules import HouseRules


class BoardSummary:
    """What is known of a board without opening it."""

    def __init__(self, facts: bytes, name: bytes) -> None:
        self.id, self.name = facts[:3], name
        self.house_rules: HouseRules | None = None  # an estate has its own
        self.players, self.houses, self.start, self.difficulty = facts[3:7]
        self.medals = facts[7:10]  # the least score for each
        self.pars = facts[10:]  # from night 1 on

    def open(self) -> BoardFile:
        """Enough of it to draw a small map. The board in play stays loaded."""
        return BoardFile(drive.board_path(self.id), 0)


def list_boards() -> list[BoardSummary]:
    found = []
    with open(drive.BOARDS_FILE, "rb") as file:
        for _ in range(2):  # the sizes of the buffers come first
            read_chunk(file)
        while facts := read_chunk(file):
            found.append(BoardSummary(facts, read_chunk(file).split(b"\n")[texts.language]))
    return found
