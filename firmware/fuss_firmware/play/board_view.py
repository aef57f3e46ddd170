"""The map and everything that stands on it. It is drawn once; after that only sprites change."""

from __future__ import annotations

from displayio import Group

from fuss_engine.rules import PLAYING, TOP_LEVEL
from fuss_firmware import loading
from fuss_firmware.built import BRIEF, ONE_BIT, SMALL, tile
from fuss_firmware.console import WHOLE
from fuss_firmware.layout import MAP_BORDER, OPEN_HOUSE_WALL, OPEN_HOUSE_WIDTHS
from fuss_firmware.ui.sheet import hide, place
from fuss_firmware.ui.style import PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fuss_engine.rules import Position
    from fuss_firmware.shelf import BoardFile
    from fuss_firmware.ui.style import Style

    Spot = tuple[int, int, int]  # a piece's tile on the figures sheet, and its centre

# How each alien walks: its hops to a street, and their height.
_GAITS = b"\2\5\4\2\1\0\1\x09\3\6\1\2"
EDGE = 5 if SMALL else 9  # half a figure
ROOF = 0 if BRIEF else 4 if SMALL else 6  # how far a house's middle lies above its space
_ABREAST = 6 if BRIEF else 8 if SMALL else 10  # from one alien of a huddle to the next
_PITCH = 12 if SMALL else 15  # from a player to the next piece
_BEHIND = 8 if SMALL else 10  # from its first rank to its second
_LIFT = 0 if BRIEF else 6 if SMALL else 9  # an alien stands on its ring, and does not hide it
_OPEN_ROOF = 4  # the height of an open house's roof
_ROOF_LIFT = 6 if BRIEF else 4 if SMALL else 8  # from the middle of a house to that of its roof
_LEVELS = TOP_LEVEL + 1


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
        self._cursor = style.cursors.sprite(group)
        self.houses = [style.houses.sprite(group) for _ in position.levels]
        self.figures = [style.figures.sprite(group) for _ in _spaces(position)]
        self.marks = Group()
        group.append(self.marks)
        if SMALL:  # a crowd can reach the house next door, and must not cover its level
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
                    self.put(piece, figure, x, y - lift)
        self.show(after)

    def put(self, piece: int, figure: int, x: int, y: int) -> None:
        """Move a piece in an animation, but never off the screen."""
        x = max(EDGE, min(x, self._style.width - EDGE))
        place(self.figures[piece], figure, x, max(EDGE - self.group.y, min(y, self._floor + EDGE)))

    def point_at(self, space: int | None, cursor: int = 0) -> None:
        is_turn = cursor < tile("cursors.safe")
        if space is None or (BRIEF and is_turn and space < len(self.houses)):  # walls leave no room
            hide(self._cursor)
        elif is_turn:  # at the player, wherever in a crowd
            place(self._cursor, cursor, *self.spots[cursor - len(self._halos)][1:])
        elif BRIEF and space < len(self.houses):
            place(
                self._cursor, tile("cursors.house") + self._size_of(space), *self._middle_of(space)
            )
        else:
            place(self._cursor, cursor, *self.centre(space))

    def show_ghosts(self, acted: Position | None = None) -> None:
        """An arrow for the next step of each of the mover's chasers, or none."""
        while len(self.marks):
            self.marks.pop()
        if acted and acted.outcome == PLAYING:
            loading.extra("fuss_firmware.extras.preview").show(self, acted)

    def roof_of(self, house: int) -> tuple[int, int]:
        """Where a sign hides the least. A closed house at 128x64 is all roof."""
        x, y = self._middle_of(house)
        return x, y - _ROOF_LIFT if self._size_of(house) or not BRIEF else y

    def _middle_of(self, house: int) -> tuple[int, int]:
        sprite = self.houses[house]
        return sprite.x + sprite.tile_width // 2, sprite.y + sprite.tile_height // 2

    def _size_of(self, house: int) -> int:
        """At 128x64: 0 if it is closed, and from 1 on the widths at which it stands open."""
        return self.houses[house][0] // _LEVELS

    def _arrange(self, position: Position, spaces: list[int]) -> list[Spot]:
        """Put up the houses, and say where the pieces go: players in a row, then a huddle."""
        count, ufo = len(position.aliens), position.board.ufo
        spots = [(0, 0, 0)] * len(spaces)
        for space in set(spaces + list(range(len(self.houses)))):
            x, y = self.centre(space)
            crowd, players = position.aliens.count(space), spaces[count:].count(space)
            is_house = space < len(self.houses)
            rank = crowd if crowd < 3 else (crowd + 1) // 2
            width = max(0, _PITCH * (players - (not crowd)) + _ABREAST * max(0, rank - 1))
            left = max(EDGE, min(x - width // 2, self._style.width - EDGE - width))
            if is_house:
                level = position.levels[space]
                if BRIEF and crowd + players:
                    left, y = self._open_house(space, level, width)
                else:
                    self._put_house(space, level, x, max(y - ROOF, EDGE))
            depth = _BEHIND * (crowd > rank)
            top = y - depth // 2 if BRIEF else y if is_house else y - _LIFT - depth // 2
            top, at = max(EDGE, min(top, self._floor - depth)), 0
            for piece in range(len(spaces) - 1, -1, -1):
                if spaces[piece] != space:
                    continue
                if piece >= count:
                    figure = tile("figures.player") + piece - count
                    spots[piece] = figure, left, max(EDGE, min(y, self._floor))
                    left += _PITCH
                    continue
                figure = piece + tile("figures.huddled") * (crowd > 1 or space == ufo)
                if space == ufo:
                    across, down = self._by_the_saucer(position, at, crowd)
                else:
                    across = left + at % rank * _ABREAST + at // rank * (crowd % 2) * _ABREAST // 2
                    down = top + at // rank * depth
                spots[piece] = figure, across, down
                at += 1
        return spots

    def _put_house(self, space: int, look: int, x: int, y: int) -> None:
        place(self.houses[space], tile("houses.level") + look, x, y)
        if SMALL:
            place(self._signs[space], tile("houses.sign") + look, x, y)

    def _open_house(self, space: int, level: int, row: int) -> tuple[int, int]:
        """With no room for a roof above the pieces, a house opens up round them.

        Their `row` is so long, from middle to middle. Returns where the first one stands.
        """
        x, y = self.centre(space)
        size = 0 if not row else 1 if row <= _ABREAST else 2
        half = OPEN_HOUSE_WIDTHS[size] // 2
        spare = 2 * half - OPEN_HOUSE_WALL - 2 * EDGE - 3 - row
        x = max(half, min(x, self._style.width - half - 1 + min(0, spare)))
        y = max(EDGE + _OPEN_ROOF, min(y, self._floor))
        self._put_house(space, _LEVELS * (size + 1) + level, x, y - _OPEN_ROOF // 2)
        return x - half + OPEN_HOUSE_WALL + 1 + EDGE + max(0, spare) // 2, y

    def _by_the_saucer(self, position: Position, at: int, crowd: int) -> tuple[int, int]:
        """Clear of its beam: on both sides of it, or on one if the other is off the screen."""
        x, y = self.centre(position.board.ufo)
        entry_x, entry_y = self.centre(position.board.entry)
        last, pairs = self._style.width - EDGE, (crowd - 1) // 2 * _ABREAST
        side, out = 1 - at % 2 * 2, at // 2 * _ABREAST
        if abs(entry_x - x) > abs(entry_y - y):  # above it and below
            across, down = max(EDGE, min(x - pairs // 2, last - pairs)) + out, y + side * (EDGE + 4)
            if down > self._floor + 4:
                down = y - EDGE - 4 - _BEHIND
            elif down < EDGE - self.group.y // 2:
                down = y + EDGE + 4 + _BEHIND
            return across, down
        gap = 2 * EDGE - BRIEF
        if not EDGE <= x - gap - pairs <= x + gap + pairs <= last:
            side, out = 1 if 2 * x < last else -1, at * _ABREAST
        return x + side * (gap + out), max(EDGE, min(y, self._floor))


def between(start: int, end: int, done: int) -> int:
    return start + (end - start) * done // WHOLE


def arc(done: int, height: int) -> int:
    return 4 * height * done * (WHOLE - done) // (WHOLE * WHOLE)


def _spaces(position: Position) -> list[int]:
    return position.aliens + list(position.players)
