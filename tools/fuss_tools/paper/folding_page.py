"""The page of everything that is folded and glued."""

from fuss_tools.paper.banner import draw_heading, titled_page
from fuss_tools.paper.dice import draw_colour_die, draw_marker_die
from fuss_tools.paper.figures import FIGURES, draw_figure
from fuss_tools.paper.pen import Pen
from fuss_tools.paper.sizes import FIGURE_WIDTH
from fuss_tools.paper.texts import Texts

_MARKER_DICE = 10


def draw_folding_page(pen: Pen, texts: Texts) -> None:
    with titled_page(pen, texts, "folding"):
        draw_heading(pen, texts("folding.markers"), (0, 23))
        for number in range(_MARKER_DICE):
            row, column = divmod(number, 3)
            draw_marker_die(pen, (0.5 + column * 66, 26 + row * 41.5))
        y = 153.0
        for note in ("lines", "die", "figure"):
            y = pen.paragraph(texts(f"folding.{note}"), (66.5, y), 123, 8.5) + 1.5
        draw_heading(pen, texts("folding.colour_die"), (0, 196))
        draw_colour_die(pen, texts, (0.5, 199))
        draw_heading(pen, texts("folding.figures"), (83, 196))
        for number, name in enumerate(FIGURES):
            draw_figure(pen, texts, name, (83 + number * (FIGURE_WIDTH + 1.5), 199))
