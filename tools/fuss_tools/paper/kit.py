"""The whole paper game as one PDF, with its pages of cards, dice and figures to cut out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fuss_tools.art.sprites import ALIENS, house, piece
from fuss_tools.boards.plan import Plan
from fuss_tools.paper import inks
from fuss_tools.paper.banner import draw_heading, titled_page
from fuss_tools.paper.board_layout import Layout
from fuss_tools.paper.board_pages import draw_board
from fuss_tools.paper.pen import CENTRE, Pen
from fuss_tools.paper.rules_page import draw_rules_page
from fuss_tools.paper.sizes import (
    CARD_HEIGHT,
    CARD_WIDTH,
    COLOUR_DIE,
    FIGURE_DEPTH,
    FIGURE_HEIGHT,
    FIGURE_WIDTH,
    MARKER_DIE,
    PANIC_TILE,
    PORTRAIT,
    Point,
)
from fuss_tools.paper.texts import Texts

USUAL_BOARDS = ("solo", "duo")

_CARDS = (*ALIENS, "all", "all", "none", "none")
_PANIC_TILES = 8
_LEFT, _TOP = 0.5, 26.0  # of the first card

_MARKER_DICE = 10
_DIE_TAB = 4.5
# A cross of squares, as (column, row). Folded, the first lies opposite the last, and so on inwards.
NET_FACES = ((0, 1), (1, 1), (1, 0), (1, 2), (3, 1), (2, 1))
_DIE_FACES = (*ALIENS[:2], "all", "none", *ALIENS[2:4])

_FIGURES = (*ALIENS, "p1", "p2")
_FIGURE_TAB = FIGURE_DEPTH - 1  # a little short, to lie flat inside the floor


def make_kit(
    boards: Sequence[tuple[Plan, Layout]],
    paper: str,
    language: str,
    names: bool = False,
    low_ink: bool = False,
) -> bytes:
    texts = Texts(language)
    pen = Pen(texts, texts("page.document"), paper, low_ink)
    draw_rules_page(pen, texts)
    for plan, layout in boards:
        draw_board(pen, texts, plan, layout, names)
    _draw_cards_page(pen, texts)
    _draw_folding_page(pen, texts)
    return pen.pdf()


def _draw_cards_page(pen: Pen, texts: Texts) -> None:
    with titled_page(pen, texts, "cards"):
        draw_heading(pen, texts("cards.cards"), (0, _TOP - 3))
        for number, name in enumerate(_CARDS):  # edge to edge, so that one cut serves two
            row, column = divmod(number, 4)
            with pen.at((_LEFT + column * CARD_WIDTH, _TOP + row * CARD_HEIGHT)):
                _draw_card(pen, texts, name)
        left, top = _LEFT + 4 * (CARD_WIDTH - PANIC_TILE), _TOP + 2 * CARD_HEIGHT + 14
        draw_heading(pen, texts("cards.panic_tiles"), (left, top - 3))
        for number in range(_PANIC_TILES):
            row, column = divmod(number, 4)
            with pen.at((left + column * PANIC_TILE, top + row * PANIC_TILE)):
                _draw_panic_tile(pen, texts)
        draw_heading(pen, texts("cards.portraits"), (0, 221.5))
        for number, name in enumerate(ALIENS):
            with pen.at((_LEFT + PORTRAIT / 2 + number * (PORTRAIT + 4), 224.5 + PORTRAIT / 2)):
                _draw_portrait(pen, texts, name)


def _draw_card(pen: Pen, texts: Texts, name: str) -> None:
    middle = CARD_WIDTH / 2
    pen.box((0, 0), (CARD_WIDTH, CARD_HEIGHT), edge=inks.INK)
    pen.box((2.5, 2.5), (CARD_WIDTH - 5, CARD_HEIGHT - 5), inks.colour_of(name), rounding=3)
    pen.box(
        (4, 4), (CARD_WIDTH - 8, CARD_HEIGHT - 8), pen.background(inks.tint_of(name)), rounding=1.8
    )
    pen.text(texts(f"names.{name}"), (middle, 12.5), 15, bold=True)
    pen.sprite(piece(name), (middle, 30.5), 1.75)
    meaning = texts(f"cards.{'one' if name in ALIENS else name}")
    pen.paragraph(meaning, (5.5, 48), CARD_WIDTH - 11, 8, CENTRE)


def _draw_panic_tile(pen: Pen, texts: Texts) -> None:
    """The diamond is the handheld's sign for panic."""
    middle = PANIC_TILE / 2
    pen.box((0, 0), (PANIC_TILE, PANIC_TILE), pen.background(inks.LAMPLIGHT), inks.INK)
    pen.shape([(middle, 2), (middle + 6, 8), (middle, 14), (middle - 6, 8)], inks.DARK_RED)
    pen.text("!", (middle, 10.4), 18, inks.PAPER, bold=True)
    pen.text(texts("cards.panic"), (middle, 18.4), 9, bold=True)


def _draw_portrait(pen: Pen, texts: Texts, name: str) -> None:
    pen.disc((0, 0), PORTRAIT / 2, inks.colour_of(name), inks.INK)
    pen.disc((0, 0), PORTRAIT / 2 - 1.5, pen.background(inks.tint_of(name)))
    pen.sprite(piece(name), (0, -2.3), 0.9)
    pen.text(texts(f"names.{name}"), (0, 8.6), 8.5, bold=True)


def _draw_folding_page(pen: Pen, texts: Texts) -> None:
    with titled_page(pen, texts, "folding"):
        draw_heading(pen, texts("folding.markers"), (0, 23))
        for number in range(_MARKER_DICE):
            row, column = divmod(number, 3)
            _draw_marker_die(pen, (0.5 + column * 66, 26 + row * 41.5))
        y = 153.0
        for note in ("lines", "die", "figure"):
            y = pen.paragraph(texts(f"folding.{note}"), (66.5, y), 123, 8.5) + 1.5
        draw_heading(pen, texts("folding.colour_die"), (0, 196))
        _draw_colour_die(pen, texts, (0.5, 199))
        draw_heading(pen, texts("folding.figures"), (83, 196))
        for number, name in enumerate(_FIGURES):
            _draw_figure(pen, texts, name, (83 + number * (FIGURE_WIDTH + 1.5), 199))


@dataclass(frozen=True)
class Edge:
    """A side of a square on the net's outline, going clockwise."""

    start: tuple[int, int]
    end: tuple[int, int]

    @property
    def has_tab(self) -> bool:
        """The row of four faces closes with one tab, and holds each lid with three."""
        (x, y), (end_x, end_y) = self.start, self.end
        return x == end_x == 4 or (y == end_y and y in (1, 2))


_NET_CORNERS = (
    *((0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1)),
    *((4, 2), (3, 2), (2, 2), (2, 3), (1, 3), (1, 2), (0, 2)),
)
NET_OUTLINE = tuple(map(Edge, _NET_CORNERS, (*_NET_CORNERS[1:], _NET_CORNERS[0])))
_NET_HINGES = (
    *(((column, 1), (column, 2)) for column in (1, 2, 3)),
    *(((1, row), (2, row)) for row in (1, 2)),
)


def _draw_marker_die(pen: Pen, corner: Point) -> None:
    def draw_face(face: int) -> None:
        level = face + 1
        if level >= 2:  # the levels that shelter, allow a jump and count towards the win
            pen.box((0, 0), (MARKER_DIE, MARKER_DIE), pen.background(inks.LAMPLIGHT))
        pen.sprite(house(level), (MARKER_DIE / 2, 3.7), 0.3)
        pen.text(str(level), (MARKER_DIE / 2, 11.9), 18, bold=True)

    _draw_net(pen, corner, MARKER_DIE, draw_face)


def _draw_colour_die(pen: Pen, texts: Texts, corner: Point) -> None:
    def draw_face(face: int) -> None:
        name = _DIE_FACES[face]
        pen.box((0, 0), (COLOUR_DIE, COLOUR_DIE), pen.background(inks.tint_of(name)))
        pen.sprite(piece(name), (COLOUR_DIE / 2, 7.2), 0.7)
        pen.text(texts(f"names.{name}"), (COLOUR_DIE / 2, 16.2), 8, bold=True)

    _draw_net(pen, corner, COLOUR_DIE, draw_face)


def _draw_net(pen: Pen, corner: Point, side: float, draw_face: Callable[[int], None]) -> None:
    def place(point: tuple[int, int]) -> Point:
        return corner[0] + point[0] * side, corner[1] + point[1] * side

    for face, square in enumerate(NET_FACES):
        with pen.at(place(square)):
            draw_face(face)
    cut = [place(NET_OUTLINE[0].start)]
    for edge in NET_OUTLINE:
        start, end = place(edge.start), place(edge.end)
        if edge.has_tab:
            tip = _tab_tip(start, end, side)
            pen.shape([start, *tip, end], inks.GLUE)
            pen.fold(start, end)
            cut += tip
        cut.append(end)
    for hinge in _NET_HINGES:
        pen.fold(*map(place, hinge))
    pen.line(cut)


def _tab_tip(start: Point, end: Point, side: float) -> list[Point]:
    """Mitred at 45°, so that two tabs under one lid meet without overlapping."""
    across, down = ((to - origin) / side * _DIE_TAB for origin, to in zip(start, end, strict=True))
    return [
        (start[0] + across + down, start[1] + down - across),
        (end[0] - across + down, end[1] - down - across),
    ]


def _draw_figure(pen: Pen, texts: Texts, name: str, corner: Point) -> None:
    """A strip that folds into a tent with a floor."""
    half = FIGURE_WIDTH / 2
    top, bottom = -FIGURE_HEIGHT - _FIGURE_TAB, FIGURE_HEIGHT + FIGURE_DEPTH
    with pen.at((corner[0] + half, corner[1] - top)):
        pen.box((-half, top), (FIGURE_WIDTH, _FIGURE_TAB), inks.GLUE)
        for turn in (0, 180):  # both sides hang from the ridge
            with pen.at((0, 0), turn):
                pen.box(
                    (-half, 0), (FIGURE_WIDTH, FIGURE_HEIGHT), pen.background(inks.tint_of(name))
                )
                pen.box((-half, FIGURE_HEIGHT - 2), (FIGURE_WIDTH, 2), inks.colour_of(name))
                pen.sprite(piece(name), (0, 7), 0.68)
                pen.text(texts(f"names.{name}"), (0, 15.7), 5.7, bold=True)
        for y in (-FIGURE_HEIGHT, 0, FIGURE_HEIGHT):
            pen.fold((-half, y), (half, y))
        pen.box((-half, top), (FIGURE_WIDTH, bottom - top), edge=inks.INK)
