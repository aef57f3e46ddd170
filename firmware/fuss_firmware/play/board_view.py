"""The map and everything that stands on it. It is drawn once; after that only sprites change."""

from __future__ import annotations

from displayio import Group

from fuss_firmware import loading
from fuss_firmware.built import BRIEF, ONE_BIT, SMALL, tile
from fuss_firmware.console import WHOLE
from fuss_firmware.layout import MAP_BORDER
from fuss_firmware.ui.sheet import hide, place
from fuss_firmware.ui.style import PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from fuss_engine.rules import Position
    from fuss_firmware.shelf import BoardFile
    from fuss_firmware.ui.style import Style

    Spot = tuple[int, int, int]  # a piece's tile on the figures sheet, and its centre

# How each alien walks: its hops to a street, and their height.
_GAITS = b"\2\5\4\2\1\0\1\x09\3\6\1\2"
_AROUND_SAUCER = (-14, -6, -5, -11, 5, -11, 14, -6, -6, 7, 6, 7)
EDGE = 5 if SMALL else 9  # half a figure
ROOF = 0 if BRIEF else 4 if SMALL else 6  # how far a house's middle lies above its space


class BoardView:
    """Pieces are the aliens and then the players. The big moments move their `figures` too."""

    def __init__(self, style: Style, parent: Group, file: BoardFile, position: Position) -> None:
        self._style, self.centre = style, file.centre
        group = self.group = Group(y=0 if BRIEF else style.pitch)
        parent.append(group)
        border = 0 if SMALL else MAP_BORDER
        group.append(streets := Group(x=border, y=border))
        self.bottom = group.y + border + file.draw_map(streets)
        self._floor = self.bottom - group.y - EDGE
        self.ship = style.ship.sprite(group)
        # Nothing may cover a level: a house has it on the roof, or if it has none, lies on top.
        self._cursor = style.cursors.sprite(group)
        if not BRIEF:
            self.houses = [style.houses.sprite(group) for _ in position.levels]
        self.figures = [style.figures.sprite(group) for _ in _spaces(position)]
        self.marks = Group()
        if BRIEF:
            group.append(self.marks)
            self.houses = [style.houses.sprite(group) for _ in position.levels]
        else:
            group.insert(group.index(self._cursor), self.marks)
        if SMALL and not BRIEF:  # a crowd can reach the house next door
            self._signs = [style.houses.sprite(group) for _ in position.levels]
        # An alien's halo says whom it chases. In one bit, only player 2's have one.
        self._halos = [
            style.figures.tinted(
                style.colour(PLAYER_INK + player)
                if player or (len(position.players) == 2 and not ONE_BIT)
                else None
            )
            for player in range(len(position.players))
        ]
        hide(self._cursor)
        self.show(position)

    def show(self, position: Position) -> None:
        """This also brings back whatever the end of a game has taken away."""
        self.spots = self._arrange(position, _spaces(position))
        place(self.ship, 0, *self.centre(position.board.ufo))
        for figure, spot in zip(self.figures, self.spots):
            place(figure, *spot)
        for figure, player in zip(self.figures, position.chasing):
            if figure.pixel_shader is not self._halos[player]:
                figure.pixel_shader = self._halos[player]

    def walk(self, before: Position, after: Position, frames: Iterator[int], hop: int) -> None:
        """Move every piece that differs: a player along an arc `hop` high, an alien in its gait."""
        old, new = _spaces(before), _spaces(after)
        starts, ends = self.spots, self._arrange(after, new)
        for done in frames:
            for piece, (figure, x, y) in enumerate(starts):
                figure, end_x, end_y = ends[piece]
                if (x, y) != (end_x, end_y):
                    hops, height = 1, hop
                    if piece < len(before.aliens):
                        hops, height = _GAITS[2 * piece], _GAITS[2 * piece + 1] >> SMALL
                    lift = arc(done * hops % WHOLE, height) * (old[piece] != new[piece])
                    x, y = between(x, end_x, done), between(y, end_y, done)
                    place(self.figures[piece], figure, x, y - lift)
        self.show(after)

    def point_at(self, space: int | None, cursor: int = tile("cursors.safe")) -> None:
        if space is None:
            hide(self._cursor)
        elif cursor < tile("cursors.safe"):  # whose turn it is: the player, wherever in a crowd
            place(self._cursor, cursor, *self.spots[cursor - len(self._halos)][1:])
        else:
            place(self._cursor, cursor, *self.centre(space))

    def show_ghosts(self, steps: Sequence[tuple[int, int, int]] = ()) -> None:
        """For each alien with its space and its next one, an arrow on the street between."""
        while len(self.marks):
            self.marks.pop()
        if steps:
            loading.extra("fuss_firmware.extras.preview").show(self, steps)

    def _arrange(self, position: Position, spaces: list[int]) -> list[Spot]:
        """Put up the houses, and say where the pieces go. Those who share a space form a row."""
        count, ufo = len(position.aliens), position.board.ufo
        spots = [(0, 0, 0)] * len(spaces)
        for space in set(spaces + list(range(len(self.houses)))):
            x, y = self.centre(space)
            row = []
            if space in spaces:
                row = [piece for piece in range(len(spaces) - 1, -1, -1) if spaces[piece] == space]
            # A house with no roof to speak of steps aside and heads the row.
            aside = 10 if BRIEF and row and space < len(self.houses) else 0
            two_deep = position.aliens.count(space) > 2 + SMALL and (BRIEF or y + 12 < self._floor)
            pitch = (8 if SMALL else 13) // (1 + two_deep)
            gaps = [pitch if piece < count else 2 * EDGE - 3 + 3 * SMALL for piece in row]
            width = aside + sum(gaps[:-1])
            left = max(EDGE, min(x - width // 2, self._style.width - EDGE - width))
            if space < len(self.houses):
                level = tile("houses.level") + position.levels[space]
                place(self.houses[space], level, left if aside else x, max(y - ROOF, EDGE))
                if SMALL and not BRIEF:
                    sign = tile("houses.sign") + position.levels[space]
                    place(self._signs[space], sign, x, max(y - ROOF, EDGE))
            left += aside
            for at, piece in enumerate(row):
                if space == ufo:
                    across, down = _AROUND_SAUCER[2 * piece : 2 * piece + 2]
                    if SMALL:
                        across, down = 2 * piece - count + 1, 4
                    spots[piece] = tile("figures.waiting") + piece, x + across, y + down
                else:
                    figure = piece if piece < count else tile("figures.player") + piece - count
                    depth = (9 if SMALL else 12) * (two_deep and piece < count)
                    top = max(EDGE, min(y - depth // 2 * BRIEF, self._floor - depth))
                    spots[piece] = figure, left, top + at % 2 * depth
                left += gaps[at]
        return spots


def between(start: int, end: int, done: int) -> int:
    return start + (end - start) * done // WHOLE


def arc(done: int, height: int) -> int:
    return 4 * height * done * (WHOLE - done) // (WHOLE * WHOLE)


def _spaces(position: Position) -> list[int]:
    return position.aliens + list(position.players)
