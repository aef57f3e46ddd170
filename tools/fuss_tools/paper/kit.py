"""The whole paper game as one PDF."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from fuss_tools.boards.plan import Plan
from fuss_tools.paper.board_layout import Layout
from fuss_tools.paper.board_pages import draw_board
from fuss_tools.paper.pen import Pen
from fuss_tools.paper.pieces import draw_cards_page, draw_folding_page
from fuss_tools.paper.rules_page import draw_rules_page
from fuss_tools.paper.sizes import PAPERS
from fuss_tools.paper.texts import Texts, font_name

USUAL_BOARDS = ("solo", "duo")


def make_kit(
    boards: Sequence[tuple[Plan, Layout]],
    paper: str,
    language: str,
    names: bool = False,
    low_ink: bool = False,
) -> bytes:
    """The same boards give the same bytes."""
    texts, file = Texts(language), io.BytesIO()
    with document(file, texts, texts("page.document"), paper, low_ink) as pen:
        draw_rules_page(pen, texts)
        for plan, layout in boards:
            draw_board(pen, texts, plan, layout, names)
        draw_cards_page(pen, texts)
        draw_folding_page(pen, texts)
    return file.getvalue()


@contextmanager
def document(
    file: io.BytesIO, texts: Texts, title: str, paper: str, low_ink: bool
) -> Iterator[Pen]:
    # Without a first font of its own, the PDF would ask for Helvetica. The stubs mistype it.
    canvas = Canvas(file, invariant=True, lang=texts.language, initialFontName=font_name())  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("FUSS")
    canvas.setSubject(texts("page.credit"))
    canvas.setViewerPreference("PrintScaling", "None")
    yield Pen(canvas, PAPERS[paper], low_ink)
    canvas.save()
