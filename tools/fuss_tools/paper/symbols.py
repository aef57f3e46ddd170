"""The symbols of a board, which the rules page shows too."""

import math
from collections.abc import Sequence

from fuss_tools.art.sprites import house, outlined, saucer
from fuss_tools.paper import inks, sizes
from fuss_tools.paper.pen import Pen
from fuss_tools.paper.sizes import Point, Segment, step

_RING, _THIN_RING = 2.0, 0.6


def draw_streets(pen: Pen, streets: Sequence[Segment]) -> None:
    """Each with its own kerb, so that where two cross, one is seen to be a bridge."""
    for street in streets:
        pen.line(street, pen.background(inks.KERB), sizes.STREET_WIDTH + 1.6)
        pen.line(street, inks.ROAD, sizes.STREET_WIDTH)
        if pen.low_ink:
            pen.line(street, inks.PAPER, sizes.STREET_WIDTH - 0.7)
        else:
            pen.line(street, inks.ROAD_PAINT, 0.45, dash=1.6)


def draw_red_space(pen: Pen, centre: Point, with_house: bool = True) -> None:
    pen.disc(centre, sizes.RED_RADIUS, inks.DARK_RED)
    pen.disc(centre, sizes.RED_RADIUS - 0.7, inks.PALE_RED if pen.low_ink else inks.RED)
    if with_house:
        pen.sprite(outlined(house(0), "w"), (centre[0], centre[1] - 1), 0.66)


def draw_blue_space(pen: Pen, centre: Point) -> None:
    pen.disc(centre, sizes.BLUE_RADIUS, inks.BLUE)
    pen.disc(centre, sizes.BLUE_RADIUS - (_THIN_RING if pen.low_ink else _RING), inks.PAPER)


def draw_ufo(pen: Pen, centre: Point) -> None:
    pen.disc(centre, sizes.UFO_RADIUS - 0.3, pen.background(inks.BEAM), inks.ARROW, 0.6)
    pen.sprite(saucer(), (centre[0], centre[1] - 1.5), 1.0)
    pen.text("UFO", (centre[0], centre[1] + 11.5), 11, inks.ARROW, bold=True)


def draw_start(pen: Pen, centre: Point) -> None:
    """A blue flag."""
    with pen.at(centre):
        pen.line([(-2.4, -3.2), (-2.4, 3.2)], inks.BLUE, 0.8)
        pen.shape([(-2.4, -3.2), (3.6, -1.1), (-2.4, 1.0)], inks.BLUE)


def draw_arrows(pen: Pen, centre: Point, angle: float) -> None:
    for offset in (-1.4, 1.4):
        with pen.at(step(centre, angle, offset), math.degrees(angle)):
            pen.line([(-1.1, -2.4), (1.1, 0), (-1.1, 2.4)], inks.ARROW, 1.1)
