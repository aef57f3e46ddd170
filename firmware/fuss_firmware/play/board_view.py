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
EDGE = 5 if SMALL else 9  # half a figure
ROOF = 0 if BRIEF else 4 if SMALL else 6  # how far a house's middle lies above its space
_ABREAST = 6 if BRIEF else 8 if SMALL else 10  # from one alien of a huddle to the next
_BEHIND = 8 if SMALL else 10  # from its first rank to its second
_LIFT = 0 if BRIEF else 6 if SMALL else 9  # an alien stands on its ring, and does not hide it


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
        group.append(self.marks)
        if BRIEF:
            self.houses = [style.houses.sprite(group) for _ in position.levels]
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
        """Put up the houses, and say where the pieces go: players in a row, then a huddle."""
        count, board = len(position.aliens), position.board
        spots = [(0, 0, 0)] * len(spaces)
        for space in set(spaces + list(range(len(self.houses)))):
            x, y = self.centre(space)
            crowd, players = position.aliens.count(space), spaces[count:].count(space)
            is_house = space < len(self.houses)
            # A house with no roof to speak of steps aside and heads the row.
            aside = 11 if BRIEF and is_house and crowd + players else 0
            rank = crowd if crowd < 3 and space != board.ufo else (crowd + 1) // 2
            pitch = 12 if SMALL else 15
            width = max(0, aside + pitch * (players - (not crowd)) + _ABREAST * max(0, rank - 1))
            left = max(EDGE, min(x - width // 2, self._style.width - EDGE - width))
            if is_house:
                level = tile("houses.level") + position.levels[space]
                place(self.houses[space], level, left if aside else x, max(y - ROOF, EDGE))
                if SMALL and not BRIEF:
                    sign = tile("houses.sign") + position.levels[space]
                    place(self._signs[space], sign, x, max(y - ROOF, EDGE))
            left += aside
            depth = _BEHIND * (crowd > rank)
            top = y - depth // 2 if BRIEF else y if is_house else y - _LIFT - depth // 2
            top, at = max(EDGE, min(top, self._floor - depth)), 0
            for piece in range(len(spaces) - 1, -1, -1):
                if spaces[piece] != space:
                    continue
                if piece >= count:
                    figure = tile("figures.player") + piece - count
                    spots[piece] = figure, left, max(EDGE, min(y, self._floor))
                    left += pitch
                    continue
                figure = piece + tile("figures.huddled") * (crowd > 1 or space == board.ufo)
                if space == board.ufo:  # on both sides of the saucer, clear of its beam
                    across, down = self.centre(board.entry)
                    side, out = 1 - at % 2 * 2, at // 2 * _ABREAST
                    if abs(across - x) > abs(down - y):
                        across, down = left + out, y + side * (EDGE + 4)
                        if down > self._floor + 4:
                            down = y - EDGE - 4 - _BEHIND
                    else:
                        across, down = x + side * (2 * EDGE - BRIEF + out), y
                else:
                    across = left + at % rank * _ABREAST + at // rank * (crowd % 2) * _ABREAST // 2
                    down = top + at // rank * depth
                spots[piece] = figure, across, down
                at += 1
        return spots


def between(start: int, end: int, done: int) -> int:
    return start + (end - start) * done // WHOLE


def arc(done: int, height: int) -> int:
    return 4 * height * done * (WHOLE - done) // (WHOLE * WHOLE)


def _spaces(position: Position) -> list[int]:
    return position.aliens + list(position.players)
