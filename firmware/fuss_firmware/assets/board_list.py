"""The list of the boards on the drive, for the menus."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.assets import texts
from fuss_firmware.drive import read_chunk


class BoardSummary:
    """What is known of a board without opening it."""

    def __init__(self, facts: bytes, name: bytes) -> None:
        self.id, self.name = facts[:3], name
        self.players, self.houses, self.difficulty = facts[3:6]
        self.medals = facts[6:9]  # the least score for each
        self.pars = facts[9:]  # from night 1 on


def list_boards() -> list[BoardSummary]:
    found = []
    with open(drive.BOARDS_FILE, "rb") as file:
        for _ in range(2):  # the sizes of the buffers come first
            read_chunk(file)
        while facts := read_chunk(file):
            found.append(BoardSummary(facts, read_chunk(file).split(b"\n")[texts.language]))
    return found
