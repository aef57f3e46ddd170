"""A board as the rules need it: numbered spaces, distances and the aliens' right-hand order."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

_HEADER: Final = 5


class Board:
    """A view of a table that the laptop has worked out (`fuss_tools.boards.plan`).

    Spaces are numbered from 0, the `reds` red ones first. The UFO comes last, as number `ufo`.
    """

    def __init__(self, table: bytes) -> None:
        self.size, self.reds, self.players, self.start, self.entry = table[:_HEADER]
        self.ufo = self.size
        self._table = table  # read in place, for a large board's is 11 KB
        cells = (self.size + 1) * self.size
        self._routes = _HEADER + cells
        # Each space has a few lists of exits, padded to one length. The first holds them all.
        self._exit_lists = []
        at = _HEADER + 2 * cells
        for _ in range(self.size + 1):
            self._exit_lists.append(at + 1)
            at += 1 + table[at] * (table[at + 1] + 1)

    def neighbours(self, space: int) -> bytes:
        """The spaces one street away, in rising order."""
        table, at = self._table, self._exit_lists[space]
        return table[at + 1 : at + 1 + table[at]]

    def distance(self, origin: int, target: int) -> int:
        """The fewest steps from a space, or from the UFO, to a space."""
        return self._table[_HEADER + origin * self.size + target]

    def distances(self, origin: int) -> bytes:
        """The `distance` to every space."""
        at = _HEADER + origin * self.size
        return self._table[at : at + self.size]

    def ways(self, origin: int, target: int) -> bytes:
        """The first steps of all shortest ways, from the walker's right to its left."""
        table, at = self._table, self._exit_lists[origin]
        at += table[self._routes + origin * self.size + target] * (table[at] + 1)
        return table[at + 1 : at + 1 + table[at]]
