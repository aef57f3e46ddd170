"""The estates of the tour, which `fuss_tools.build.tour` has packed into one file.

Estates share their streets. Those are stored with no houses, so an estate numbers the spaces anew.
"""

from __future__ import annotations

import struct

from fuss_engine.board import Board
from fuss_engine.house_rules import HouseRules
from fuss_firmware import drive
from fuss_firmware.assets import texts
from fuss_firmware.assets.board_list import BoardSummary
from fuss_firmware.assets.boards import BoardFile
from fuss_firmware.assets.formats import ESTATE, NOTHING, SPARE_KEY, UNRATED
from fuss_firmware.drive import read_chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.boards import Boards

_HEADER: Final = 5  # of a table, as `fuss_engine.board` reads it


def listing() -> tuple[bytes, bytes]:
    """In the tour's order, each estate's id, and its three medals."""
    with open(drive.TOUR_FILE, "rb") as file:
        return read_chunk(file), read_chunk(file)


class Estate(BoardSummary):
    def __init__(self, number: int) -> None:
        """By its id."""
        with open(drive.TOUR_FILE, "rb") as file:
            self.place = list(read_chunk(file)).index(number)
            medals = read_chunk(file)[3 * self.place : 3 * self.place + 3]
            file.seek(struct.unpack_from("<H", read_chunk(file), 2 * self.place)[0])
            facts = struct.unpack(ESTATE, read_chunk(file))
            self._houses = list(read_chunk(file))
            name = read_chunk(file).split(b"\n")[texts.language]
        players, dawn, resting, start, self._start = facts
        facts = number, players, len(self._houses), start, UNRATED
        super().__init__(drive.ESTATE_PREFIX + bytes(facts) + medals, name)
        self.house_rules: HouseRules = HouseRules(dawn=dawn, resting=resting)

    def open(self) -> BoardFile:
        file = BoardFile(drive.TOUR_FILE, self._start)
        file.name, file.medals, file.house_rules = self.name, self.medals, self.house_rules
        old, new = _numbers(self._houses, len(file.exits) // 4)
        file.centres = _rows(file.centres, 4, old + [len(old)])
        exits = bytearray(_rows(file.exits, 4, old))
        for at, end in enumerate(exits):
            if end != NOTHING:
                exits[at] += new[end % SPARE_KEY] - end % SPARE_KEY
        file.exits = bytes(exits)
        return file

    def load(self, buffers: Boards) -> BoardFile:
        """Its table is rearranged where it lies, a part at a time."""
        file, table = self.open().load(buffers), buffers.table
        size = table[0]
        old, new = _numbers(self._houses, size)
        at = _HEADER
        for _ in ("distances", "routes"):
            cells = table[at : at + (size + 1) * size]
            for space in old + [size]:
                row = cells[space * size : (space + 1) * size]
                table[at : at + size] = bytes([row[target] for target in old])
                at += size
        start, exit_lists = at, []
        for _ in range(size + 1):
            end = at + 1 + table[at] * (table[at + 1] + 1)
            exit_lists.append(_renumbered(table[at:end], new))
            at = end
        table[start:at] = b"".join([exit_lists[space] for space in old + [size]])
        table[1], table[3], table[4] = self.houses, self.start, new[table[4]]
        file.board = Board(table)  # type: ignore[arg-type]
        return file


def _numbers(houses: list[int], size: int) -> tuple[list[int], list[int]]:
    """The old number of each space, and the new number of each old one."""
    old = houses + [space for space in range(size) if space not in houses]
    return old, [old.index(space) for space in range(size)]


def _rows(data: bytes, size: int, order: list[int]) -> bytes:
    return b"".join([data[size * row : size * (row + 1)] for row in order])


def _renumbered(lists: bytearray, new: list[int]) -> bytes:
    """One space's lists of exits, each led by its length. The first is in rising order."""
    width = lists[1] + 1
    for start in range(1, len(lists), width):
        exits = [new[space] for space in lists[start + 1 : start + 1 + lists[start]]]
        lists[start + 1 : start + 1 + len(exits)] = bytes(sorted(exits) if start == 1 else exits)
    return bytes(lists)
