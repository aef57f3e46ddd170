"""The marker dice and the colour die, as nets to fold."""

from collections.abc import Callable
from dataclasses import dataclass

from fuss_tools.art.sprites import ALIENS, house, piece
from fuss_tools.paper import inks
from fuss_tools.paper.geometry import Spot
from fuss_tools.paper.pen import Pen
from fuss_tools.paper.sizes import COLOUR_DIE, MARKER_DIE
from fuss_tools.paper.texts import Texts

TAB = 4.5
# A cross of squares, as (column, row). Folded, the first lies opposite the last, and so on inwards.
FACES = ((0, 1), (1, 1), (1, 0), (1, 2), (3, 1), (2, 1))
_DIE_FACES = (*ALIENS[:2], "all", "none", *ALIENS[2:4])


@dataclass(frozen=True)
class Edge:
    """A side of a square on the net's outline, going clockwise."""

    start: tuple[int, int]
    end: tuple[int, int]

    @property
    def has_tab(self) -> bool:
        """The belt of four closes with one tab, and holds each lid with three."""
        (x, y), (end_x, end_y) = self.start, self.end
        return x == end_x == 4 or (y == end_y and y in (1, 2))


_CORNERS = (
    *((0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1)),
    *((4, 2), (3, 2), (2, 2), (2, 3), (1, 3), (1, 2), (0, 2)),
)
OUTLINE = tuple(map(Edge, _CORNERS, (*_CORNERS[1:], _CORNERS[0])))
_HINGES = (
    *(((column, 1), (column, 2)) for column in (1, 2, 3)),
    *(((1, row), (2, row)) for row in (1, 2)),
)


def draw_marker_die(pen: Pen, corner: Spot) -> None:
    def draw_face(face: int) -> None:
        level = face + 1
        if level >= 2:  # the levels that shelter, allow a jump and count towards the win
            pen.box((0, 0), (MARKER_DIE, MARKER_DIE), pen.wash(inks.LAMPLIGHT))
        pen.sprite(house(level), (MARKER_DIE / 2, 3.7), 0.3)
        pen.text(str(level), (MARKER_DIE / 2, 11.9), 18, bold=True)

    _draw_net(pen, corner, MARKER_DIE, draw_face)


def draw_colour_die(pen: Pen, texts: Texts, corner: Spot) -> None:
    def draw_face(face: int) -> None:
        name = _DIE_FACES[face]
        pen.box((0, 0), (COLOUR_DIE, COLOUR_DIE), pen.wash(inks.tint_of(name)))
        pen.sprite(piece(name), (COLOUR_DIE / 2, 7.2), 0.7)
        pen.text(texts(f"names.{name}"), (COLOUR_DIE / 2, 16.2), 8, bold=True)

    _draw_net(pen, corner, COLOUR_DIE, draw_face)


def _draw_net(pen: Pen, corner: Spot, side: float, draw_face: Callable[[int], None]) -> None:
    def place(point: tuple[int, int]) -> Spot:
        return corner[0] + point[0] * side, corner[1] + point[1] * side

    for face, square in enumerate(FACES):
        with pen.at(place(square)):
            draw_face(face)
    cut = [place(OUTLINE[0].start)]
    for edge in OUTLINE:
        start, end = place(edge.start), place(edge.end)
        if edge.has_tab:
            tip = _tab_tip(start, end, side)
            pen.shape([start, *tip, end], inks.GLUE)
            pen.fold(start, end)
            cut += tip
        cut.append(end)
    for hinge in _HINGES:
        pen.fold(*map(place, hinge))
    pen.line(cut)


def _tab_tip(start: Spot, end: Spot, side: float) -> list[Spot]:
    """Mitred at 45°, so that two tabs under one lid meet without overlapping."""
    across, down = ((to - origin) / side * TAB for origin, to in zip(start, end, strict=True))
    return [
        (start[0] + across + down, start[1] + down - across),
        (end[0] - across + down, end[1] - down - across),
    ]
