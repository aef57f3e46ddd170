"""The map and everything that stands on it. It is drawn once; after that only sprites change."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.built import SMALL, tile
from fuss_firmware.console import WHOLE
from fuss_firmware.ui.sheet import hide, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from displayio import TileGrid

    from fuss_engine.rules import Position
    from fuss_firmware.shelf import BoardFile
    from fuss_firmware.ui.style import Style

    # Where a piece is drawn: its centre, and its tile on the marks sheet, or LARGE or UNSEEN.
    Spot = tuple[int, int, int]

LARGE, UNSEEN = -1, -2

# Offsets of small aliens from the centre of a space, as x, y, x, y... for each size of stack.
_STACKS = (
    (0, 0),
    (-4, 0, 4, 0),
    (-4, 4, 4, 4, 0, -4),
    (-4, -4, 4, -4, -4, 4, 4, 4),
    (-4, -4, 4, -4, -8, 4, 0, 4, 8, 4),
    (-8, -4, 0, -4, 8, -4, -8, 4, 0, 4, 8, 4),
)
_AROUND_SAUCER = (-12, 10, -4, 10, 4, 10, 12, 10, -12, -8, 12, -8)


class BoardView:
    def __init__(self, style: Style, parent: Group, file: BoardFile, position: Position) -> None:
        self._centre = file.centre
        group = self._group = Group(y=0 if SMALL else style.pitch)
        parent.append(group)
        self.bottom = group.y + file.draw_map(group)
        houses, self._marks = style.houses, style.marks
        self._houses = [houses.sprite(group) for _ in position.levels]
        self._cursor = style.cursors.sprite(group)
        # Pieces are the aliens and then the players, and each has a small and a large sprite.
        aliens, players = len(position.aliens), len(position.players)
        self._tiles = [tile("pieces.roll") + alien for alien in range(aliens)]
        self._tiles += [tile("pieces.player") + player for player in range(players)]
        self._large = [style.pieces.sprite(group) for _ in self._tiles]
        self._small = [self._marks.sprite(group) for _ in self._tiles]
        self._badges = [self._marks.sprite(group) for _ in position.levels]
        self._house_states = [-1] * len(position.levels)
        self._ghosts: list[TileGrid] = []
        self._spots: list[Spot] = []
        hide(self._cursor)
        self.show(position)

    def show(self, position: Position) -> None:
        spaces = position.aliens + list(position.players)
        self._spots = self._arrange(position, spaces)
        for piece, spot in enumerate(self._spots):
            self._put(piece, *spot)
        for space, level in enumerate(position.levels):
            covered = SMALL and space in spaces
            if self._house_states[space] != 2 * level + covered:
                self._house_states[space] = 2 * level + covered
                self._show_house(space, level, covered)

    def walk(self, before: Position, after: Position, frames: Iterator[int], hop: int) -> None:
        """Move every piece that differs, along an arc `hop` pixels high."""
        old, new = before.aliens + list(before.players), after.aliens + list(after.players)
        starts, ends = self._spots, self._arrange(after, new)
        walkers = [piece for piece in range(len(old)) if old[piece] != new[piece]]
        # Those who stay close ranks, as if the walkers were nowhere.
        staying = [-1 if piece in walkers else space for piece, space in enumerate(old)]
        for piece, spot in enumerate(self._arrange(before, staying)):
            self._put(piece, *spot)
        for done in frames:
            lift = 4 * hop * done * (WHOLE - done) // (WHOLE * WHOLE)
            for piece in walkers:
                (x, y, _), (end_x, end_y, _) = starts[piece], ends[piece]
                x, y = x + (end_x - x) * done // WHOLE, y + (end_y - y) * done // WHOLE
                place(self._large[piece], self._tiles[piece], x, y - lift)
        self.show(after)

    def point_at(self, space: int | None, cursor: int = tile("cursors.safe")) -> None:
        if space is None:
            hide(self._cursor)
        else:
            place(self._cursor, cursor, *self._centre(space))

    def show_ghosts(self, steps: Sequence[tuple[int, int, int]] = ()) -> None:
        """Mark, for each alien with its space and its next one, the way that it would go."""
        while len(self._ghosts) < len(steps):
            self._ghosts.append(self._marks.sprite(self._group))
        for ghost in self._ghosts[len(steps) :]:
            hide(ghost)
        ways = [step[1:] for step in steps]
        for at, (alien, origin, reached) in enumerate(steps):
            (x, y), (end_x, end_y) = self._centre(origin), self._centre(reached)
            x, y = (x + 3 * end_x) // 4, (y + 3 * end_y) // 4
            if not SMALL:
                slots, slot = _STACKS[ways.count(ways[at]) - 1], 2 * ways[:at].count(ways[at])
                x, y = x + slots[slot], y + slots[slot + 1]
            place(self._ghosts[at], tile("marks.ghost") + alien, x, y)

    def _show_house(self, space: int, level: int, covered: bool) -> None:
        x, y = self._centre(space)
        house, badge = self._houses[space], self._badges[space]
        place(house, tile("houses.level") + level, x, y)
        if not SMALL:
            place(badge, tile("marks.level") + level, x - 10, y - 10)
        elif covered:  # a small house holds its own level, and hands it over when it is stood on
            hide(house)
            place(badge, tile("marks.level") + level, x - 6, y)
        else:
            hide(badge)

    def _put(self, piece: int, x: int, y: int, mark: int) -> None:
        large, small = self._large[piece], self._small[piece]
        if mark == LARGE:
            place(large, self._tiles[piece], x, y)
        else:
            hide(large)
        if mark >= 0:
            place(small, mark, x, y)
        else:
            hide(small)

    def _arrange(self, position: Position, spaces: list[int]) -> list[Spot]:
        """Where each piece goes, so that those who share a space can all be made out."""
        count, ufo = len(position.aliens), position.board.ufo
        aliens, players = spaces[:count], spaces[count:]
        spots = []
        for piece, space in enumerate(spaces):
            if space < 0:
                spots.append((0, 0, UNSEEN))
                continue
            x, y = self._centre(space)
            crowd, people = aliens.count(space), players.count(space)
            if piece >= count:
                spots.append(self._player_spot(x, y, piece - count, people, crowd))
            elif SMALL:
                first = aliens.index(space) == piece
                spots.append(_counted_spot(x, y, crowd if first else 0, people, space == ufo))
            elif space == ufo:
                across, down = _AROUND_SAUCER[2 * piece : 2 * piece + 2]
                spots.append((x + across, y + down, tile("marks.alien") + piece))
            else:
                slot = 2 * aliens[:piece].count(space)
                across, down = _STACKS[crowd - 1][slot : slot + 2]
                x += 7 if people else 0
                if crowd + 2 * people <= 3:  # there is room for them at full size
                    spots.append((x + across * 3 // 2, y + down * 3 // 2, LARGE))
                else:
                    spots.append((x + across, y + down, tile("marks.alien") + piece))
        return spots

    def _player_spot(self, x: int, y: int, player: int, people: int, crowd: int) -> Spot:
        if SMALL:
            return x, y, LARGE if people == 1 else UNSEEN if player else tile("marks.both_players")
        return x + (10 * player - 5 if people == 2 else 0) - (5 if crowd else 0), y, LARGE


if SMALL:

    def _counted_spot(x: int, y: int, crowd: int, people: int, in_ufo: bool) -> Spot:
        """The first alien of a stack stands for it, and shows its size."""
        if not crowd:
            return x, y, UNSEEN
        if in_ufo:
            return x, max(3, y - 4), tile("marks.level") + crowd
        if crowd == 1:
            return x + (7 if people else 0), y, LARGE
        return x + (9 if people else 2), y, tile("marks.crowd") + crowd - 2
