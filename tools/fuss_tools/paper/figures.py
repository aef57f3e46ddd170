"""Stand-up figures: a strip that folds into a tent with a floor."""

from fuss_tools.art.sprites import ALIENS, piece
from fuss_tools.paper import inks
from fuss_tools.paper.geometry import Spot
from fuss_tools.paper.pen import Pen
from fuss_tools.paper.sizes import FIGURE_DEPTH, FIGURE_HEIGHT, FIGURE_WIDTH
from fuss_tools.paper.texts import Texts

FIGURES = (*ALIENS, "p1", "p2")
_TAB = FIGURE_DEPTH - 1  # a little short, to lie flat inside the floor


def draw_figure(pen: Pen, texts: Texts, name: str, corner: Spot) -> None:
    half = FIGURE_WIDTH / 2
    top, bottom = -FIGURE_HEIGHT - _TAB, FIGURE_HEIGHT + FIGURE_DEPTH
    with pen.at((corner[0] + half, corner[1] - top)):
        pen.box((-half, top), (FIGURE_WIDTH, _TAB), inks.GLUE)
        for turn in (0, 180):  # both sides hang from the ridge
            with pen.at((0, 0), turn):
                pen.box((-half, 0), (FIGURE_WIDTH, FIGURE_HEIGHT), pen.wash(inks.tint_of(name)))
                pen.box((-half, FIGURE_HEIGHT - 2), (FIGURE_WIDTH, 2), inks.colour_of(name))
                pen.sprite(piece(name), (0, 7), 0.68)
                pen.text(texts(f"names.{name}"), (0, 15.7), 5.7, bold=True)
        for y in (-FIGURE_HEIGHT, 0, FIGURE_HEIGHT):
            pen.fold((-half, y), (half, y))
        pen.box((-half, top), (FIGURE_WIDTH, bottom - top), edge=inks.INK)
