"""The map and everything that stands on it. It is drawn once; after that only sprites change."""

from __future__ import annotations

import gc

from displayio import Group

from fuss_engine.rules import PLAYING, TOP_LEVEL
from fuss_firmware.assets.formats import MAP_BORDER
from fuss_firmware.assets.sprites import hide, place
from fuss_firmware.built import MONO, SMALL, TINY, tile
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.console import WHOLE
from fuss_firmware.ui.style import PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.assets.boards import BoardFile
    from fuss_firmware.play.placement import Spot
    from fuss_firmware.ui.style import Style

EDGE: Final = 5 if SMALL else 9  # half a figure
ROOF: Final = 0 if TINY else 4 if SMALL else 6  # how far a house's middle lies above its space
LEVELS: Final = TOP_LEVEL + 1  # tiles of closed houses; at 128x64 three widths of open ones follow
# How each alien walks: its hops to a street, and their height.
_HOPS: Final = (2, 4, 1, 1, 3, 1)
_HOP_HEIGHTS: Final = (2, 1, 0, 4, 3, 1) if SMALL else (5, 2, 0, 9, 6, 2)
_ROOF_LIFT: Final = 6 if TINY else 4 if SMALL else 8  # from a house's middle to its roof's


class BoardView:
    """Pieces are the aliens and then the players. The effects move their `figures` too."""

    def __init__(self, style: Style, parent: Group, file: BoardFile, position: Position) -> None:
        self.centre = file.centre
        self.resting = position.house_rules.resting  # those are inside the saucer, unseen
        group = self.group = Group(y=0 if TINY else style.row_height)
        parent.append(group)
        border = 0 if SMALL else MAP_BORDER
        group.append(streets := Group(x=border, y=border))
        self.bottom = group.y + border + file.draw_map(streets)
        gc.collect()  # or the sprites would be scattered among the map's unpacked pieces
        self.right, self.floor = style.width - EDGE, self.bottom - group.y - EDGE
        self.ship = style.ship.sprite(group)
        self._cursor = style.cursors.sprite(group)
        self.houses = [style.houses.sprite(group) for _ in position.levels]
        self.figures = [style.figures.sprite(group) for _ in _spaces_of(position)]
        self.marks = Group()
        group.append(self.marks)
        if SMALL:  # a crowd can reach the house next door, and must not cover its level
            self._signs = [style.houses.sprite(group) for _ in position.levels]
        # An alien's halo says whom it chases. In black and white, only player 2's have one.
        self._halos = []
        for player in range(len(position.players)):
            has_halo = player == 1 or (len(position.players) == 2 and not MONO)
            colour = style.colour(PLAYER_INK + player) if has_halo else None
            self._halos.append(style.figures.tinted(colour))
        hide(self._cursor)
        self.show(position)

    def show(self, position: Position) -> None:
        """This also brings back whatever the end of a game has taken away."""
        self.spots = self._arrange(position)
        place(self.ship, 0, *self.centre(position.board.ufo))
        for piece, figure in enumerate(self.figures):
            if self.resting >> piece & 1:
                hide(figure)
            else:
                place(figure, *self.spots[piece])
        for figure, player in zip(self.figures, position.chasing):
            if figure.pixel_shader is not self._halos[player]:
                figure.pixel_shader = self._halos[player]

    def walk(self, before: Position, after: Position, frames: Iterator[int], hop: int) -> None:
        """Move every piece that differs: a player along an arc `hop` high, an alien in its gait."""
        old, new = _spaces_of(before), _spaces_of(after)
        starts, ends = self.spots, self._arrange(after)
        for done in frames:
            for piece, (figure, x, y) in enumerate(starts):
                figure, end_x, end_y = ends[piece]
                if (x, y) != (end_x, end_y):
                    hops, height = 1, hop
                    if piece < len(before.aliens):
                        hops, height = _HOPS[piece], _HOP_HEIGHTS[piece]
                    lift = 0 if old[piece] == new[piece] else arc(done * hops % WHOLE, height)
                    x, y = between(x, end_x, done), between(y, end_y, done)
                    self.put(piece, figure, x, y - lift)
        self.show(after)

    def put(self, piece: int, figure: int, x: int, y: int) -> None:
        """Move a piece in an animation, but never off the screen."""
        x = max(EDGE, min(x, self.right))
        y = max(EDGE - self.group.y, min(y, self.floor + EDGE))
        if not self.resting >> piece & 1:
            place(self.figures[piece], figure, x, y)

    def point_at(self, space: int | None, cursor: int = 0) -> None:
        is_turn = cursor < tile("cursors.safe")
        if space is None or (TINY and is_turn and space < len(self.houses)):  # walls leave no room
            hide(self._cursor)
        elif is_turn:  # each player has such a cursor, and they are the last pieces
            self.point_at_piece(cursor - len(self._halos), cursor)
        elif TINY and space < len(self.houses):
            look, x, y = self._house_spots[space]
            place(self._cursor, tile("cursors.house") + look // LEVELS, x, y)
        else:
            place(self._cursor, cursor, *self.centre(space))

    def point_at_piece(self, piece: int, cursor: int) -> None:
        """Wherever it stands in a crowd."""
        place(self._cursor, cursor, *self.spots[piece][1:])

    def show_arrows(self, acted: Position | None = None) -> None:
        """An arrow for the next step of each of the mover's chasers, or none."""
        while len(self.marks):
            self.marks.pop()
        if acted and acted.outcome == PLAYING:
            memory.load_in_play("fuss_firmware.play.effects.alien_arrows").show(self, acted)

    def roof_of(self, house: int) -> tuple[int, int]:
        """Where a sign hides the least. A closed house at 128x64 is all roof."""
        look, x, y = self._house_spots[house]
        return x, y if TINY and look < LEVELS else y - _ROOF_LIFT

    def _arrange(self, position: Position) -> list[Spot]:
        """Put up the houses, and say where the pieces go."""
        from fuss_firmware.play.placement import Placement  # `memory` may have unloaded it

        placement = Placement(self.centre, self.right, self.floor)
        spots, self._house_spots = placement.arrange(position, _spaces_of(position))
        for house, (look, x, y) in enumerate(self._house_spots):
            place(self.houses[house], tile("houses.level") + look, x, y)
            if SMALL:
                place(self._signs[house], tile("houses.sign") + look, x, y)
        return spots


def _spaces_of(position: Position) -> list[int]:
    return position.aliens + list(position.players)


def between(start: int, end: int, done: int) -> int:
    return start + (end - start) * done // WHOLE


def arc(done: int, height: int) -> int:
    return 4 * height * done * (WHOLE - done) // (WHOLE * WHOLE)
