"""Where each alien would step: an arrow in its colour, on the street that it would take."""

from __future__ import annotations

from fuss_firmware.assets import sprites
from fuss_firmware.built import MONO, SMALL, TINY, picture
from fuss_firmware.play.board_view import EDGE, ROOF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.board_view import BoardView

_COLOURS: Final = (0xF04030, 0xFFE040, 0x30C890, 0x4880FF, 0xA890D8, 0xF8F8F8)
# The tile for each direction, by row and column. The tiles turn clockwise from the right.
_TILES: Final = ((5, 6, 7), (4, 2, 0), (3, 2, 1))
_arrows = sprites.load(picture("ways"))


def show(view: BoardView, acted: Position) -> None:
    steps = _next_steps(acted)
    ways, houses = [step[1:] for step in steps], len(view.houses)
    for at, (alien, origin, reached) in enumerate(steps):
        (x, y), (end_x, end_y) = view.centre(origin), view.centre(reached)
        across, down = _leaning(end_x - x, end_y - y), _leaning(end_y - y, end_x - x)
        if origin == reached:  # it would catch the player where it stands
            x, y, across = view.spots[alien][1] - 2, y + EDGE + (3 if SMALL else 5), -1
        elif TINY:
            is_free = all(abs(end_x - u) + abs(end_y - v) > 9 for _, u, v in view.spots)
            short = 3 if is_free and reached >= houses else 8
            x, y = end_x - across * short, end_y - down * (short - 1)
        else:  # those who go the same way go abreast, and clear of a roof
            aside = (2 if SMALL else 4) * (2 * ways[:at].count(ways[at]) - ways.count(ways[at]) + 1)
            x, y = (x + end_x) // 2 - down * aside, (y + end_y) // 2 + across * aside
            lower_end = reached if down > 0 else origin
            if down and lower_end < houses:
                y -= ROOF
        arrow = _arrows.sprite(view.marks)
        if not MONO:
            arrow.pixel_shader = _arrows.tinted(_COLOURS[alien])
        sprites.place(arrow, _TILES[down + 1][across + 1], x, y)


def _next_steps(acted: Position) -> list[tuple[int, int, int]]:
    """Each of the mover's chasers, its space, and where it would go if it alone were rolled."""
    steps = []
    for alien in acted.chasers(acted.mover):
        origin = acted.aliens[alien]
        stays = origin == acted.players[acted.mover]
        reached = origin if stays else acted.fewest_aliens_then_right_hand(origin)
        steps.append((alien, origin, reached))
    return steps


def _leaning(way: int, other_way: int) -> int:
    """-1, 0 or 1: whether a street goes enough this way to show it."""
    return 0 if 5 * abs(way) <= 2 * abs(other_way) else 1 if way > 0 else -1
