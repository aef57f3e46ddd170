"""Where on the map the houses and the pieces stand, so that all of them can be seen."""

from __future__ import annotations

from fuss_firmware.assets import formats
from fuss_firmware.built import SMALL, TINY, tile
from fuss_firmware.play.board_view import EDGE, LEVELS, ROOF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final

    from fuss_engine.rules import Position

    Spot = tuple[int, int, int]  # a tile, and its centre

_SPACING: Final = 12 if SMALL else 15  # from a player to the next piece
_ABREAST: Final = 6 if TINY else 8 if SMALL else 10  # from one alien of a huddle to the next
_MOST_IN_ONE_RANK: Final = 3 if TINY else 2
_BEHIND: Final = 8 if SMALL else 10  # from its first rank to its second
_LIFT: Final = 0 if TINY else 6 if SMALL else 9  # an alien stands on its ring, and does not hide it
_OPEN_ROOF: Final = 4  # the height of an open house's roof


class Placement:
    def __init__(self, centre: Callable[[int], tuple[int, int]], right: int, floor: int) -> None:
        """A piece's centre may go as far as `right` and `floor`."""
        self.centre, self.right, self.floor = centre, right, floor

    def arrange(self, position: Position, spaces: list[int]) -> tuple[list[Spot], list[Spot]]:
        """The pieces, aliens first, and the houses. On one space, players head a huddle."""
        count, reds, ufo = len(position.aliens), len(position.levels), position.board.ufo
        if position.house_rules.resting:  # those take up no room
            spaces = [-1 if position.is_resting(at) else it for at, it in enumerate(spaces)]
        spots, houses = [(0, 0, 0)] * len(spaces), [(0, 0, 0)] * reds
        for space in set(spaces + list(range(reds))) - {-1}:
            x, y = self.centre(space)
            crowd, players = spaces[:count].count(space), spaces[count:].count(space)
            rank = crowd if crowd <= _MOST_IN_ONE_RANK else (crowd + 1) // 2
            row = (
                _SPACING * players + _ABREAST * (rank - 1)
                if crowd
                else _SPACING * max(0, players - 1)
            )
            left = max(EDGE, min(x - row // 2, self.right - row))
            if TINY and space < reds and crowd + players:
                houses[space], left, y = self._open_house(space, position.levels[space], row)
            elif space < reds:
                houses[space] = position.levels[space], x, max(y - ROOF, EDGE)
            depth = _BEHIND if crowd > rank else 0
            top = y if space < reds and not TINY else y - _LIFT - depth // 2
            top, at = max(EDGE, min(top, self.floor - depth)), 0
            for piece in range(len(spaces) - 1, -1, -1):
                if spaces[piece] != space:
                    continue
                if piece >= count:
                    figure = tile("figures.player") + piece - count
                    spots[piece] = figure, left, max(EDGE, min(y, self.floor))
                    left += _SPACING
                    continue
                figure = piece + tile("figures.huddled") if crowd > 1 or space == ufo else piece
                if space == ufo:
                    across, down = self._by_the_saucer(position, at, crowd)
                else:
                    across = left + at % rank * _ABREAST + at // rank * (crowd % 2) * _ABREAST // 2
                    down = top + at // rank * depth
                spots[piece] = figure, across, down
                at += 1
        if SMALL:
            self._step_aside(spots)
        return spots, houses

    def _step_aside(self, spots: list[Spot]) -> None:
        """The huddles of two spaces can meet. Whoever would hide a piece moves along its rank."""
        for piece in range(len(spots) - 2, -1, -1):
            figure, x, y = spots[piece]
            taken = [spot[1] for spot in spots[piece + 1 :] if abs(spot[2] - y) < EDGE]
            for steps in (0, 1, -1, 2, -2, 3, -3) if taken else ():
                across = x + steps * _ABREAST
                is_clear = min([abs(other - across) for other in taken]) >= EDGE
                if is_clear and EDGE <= across <= self.right:
                    spots[piece] = figure, across, y
                    break

    def _open_house(self, space: int, level: int, row: int) -> tuple[Spot, int, int]:
        """With no room for a roof above the pieces, a house opens up round them.

        Their `row` is so long, from middle to middle. Returns it, and where the first one stands.
        """
        x, y = self.centre(space)
        size = 0 if not row else 1 if row <= _ABREAST else 2
        half = (formats.HOUSE_FOR_ONE, formats.HOUSE_FOR_TWO, formats.HOUSE_FOR_MORE)[size] // 2
        spare = 2 * half - formats.OPEN_HOUSE_WALL - 2 * EDGE - 3 - row
        x = max(half, min(x, self.right + EDGE - half - 1 + min(0, spare)))
        y = max(EDGE + _OPEN_ROOF, min(y, self.floor))
        left = x - half + formats.OPEN_HOUSE_WALL + 1 + EDGE + max(0, spare) // 2
        return (LEVELS * (size + 1) + level, x, y - _OPEN_ROOF // 2), left, y

    def _by_the_saucer(self, position: Position, at: int, crowd: int) -> tuple[int, int]:
        """Clear of its beam: on both sides of it, or on one if the other is off the screen."""
        x, y = self.centre(position.board.ufo)
        entry_x, entry_y = self.centre(position.board.entry)
        side, out, row = -1 if at % 2 else 1, at // 2 * _ABREAST, (crowd - 1) // 2 * _ABREAST
        if abs(entry_x - x) > abs(entry_y - y):  # above it and below
            down = y + side * (EDGE + 4)
            if not EDGE <= down <= self.floor + 4:
                down = y - side * (EDGE + 4 + _BEHIND)
            return max(EDGE, min(x - row // 2, self.right - row)) + out, down
        gap = 2 * EDGE - 1 if TINY else 2 * EDGE
        if x - gap - row < EDGE or x + gap + row > self.right:
            side, out = 1 if 2 * x < self.right else -1, at * _ABREAST
        return x + side * (gap + out), max(EDGE, min(y, self.floor))
