"""Drawing on a PDF page in millimetres from the top left. Type sizes are in points."""

import hashlib
import io
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from PIL import Image
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from fuss_tools.paper.inks import INK, PAPER
from fuss_tools.paper.sizes import LONG_SIDE, PAPERS, SHORT_SIDE, Point
from fuss_tools.paper.texts import Texts, font_name, text_width

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
CUT = 0.25  # the width of a line to cut along

_CLEAR = -1
_NON_ZERO_WINDING = 1


class Pen:
    def __init__(self, texts: Texts, title: str, paper: str, low_ink: bool) -> None:
        self._paper, self.low_ink = PAPERS[paper], low_ink
        self._file = io.BytesIO()
        # Without a first font of its own, the PDF would ask for Helvetica. The stubs mistype it.
        font: Any = font_name()
        self._canvas = Canvas(self._file, invariant=True, lang=texts.language, initialFontName=font)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("FUSS")
        self._canvas.setSubject(texts("page.credit"))
        self._canvas.setViewerPreference("PrintScaling", "None")

    def pdf(self) -> bytes:
        """The same drawing gives the same bytes."""
        self._canvas.save()
        return self._file.getvalue()

    def background(self, colour: str) -> str:
        """A colour that is only decoration, and so is left out to save ink."""
        return PAPER if self.low_ink else colour

    @contextmanager
    def page(self, landscape: bool = False) -> Iterator[None]:
        """A new page, with the origin at the corner of its printable area."""
        width, height = reversed(self._paper) if landscape else self._paper
        area = (LONG_SIDE, SHORT_SIDE) if landscape else (SHORT_SIDE, LONG_SIDE)
        self._canvas.setPageSize((width * mm, height * mm))
        self._canvas.translate((width - area[0]) / 2 * mm, (height + area[1]) / 2 * mm)
        self._canvas.setLineJoin(1)
        yield
        self._canvas.showPage()

    @contextmanager
    def at(self, origin: Point, clockwise: float = 0, scale: float = 1) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(*_on_page(origin))
        self._canvas.rotate(-clockwise)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def clipped(self, width: float, height: float) -> Iterator[None]:
        """Nothing shows outside this rectangle at the origin."""
        with self.at((0, 0)):
            path = self._canvas.beginPath()
            path.rect(0, 0, width * mm, -height * mm)
            self._canvas.clipPath(path, stroke=0)
            yield

    def box(
        self, corner: Point, size: Point, fill: str = "", edge: str = "", rounding: float = 0
    ) -> None:
        x, y = _on_page((corner[0], corner[1] + size[1]))
        stroked, filled = self._set_style(fill, edge, CUT)
        if rounding:
            self._canvas.roundRect(x, y, size[0] * mm, size[1] * mm, rounding * mm, stroked, filled)
        else:
            self._canvas.rect(x, y, size[0] * mm, size[1] * mm, stroked, filled)

    def disc(
        self, centre: Point, radius: float, fill: str = "", edge: str = "", width: float = CUT
    ) -> None:
        self._canvas.circle(*_on_page(centre), radius * mm, *self._set_style(fill, edge, width))

    def shape(self, corners: Sequence[Point], fill: str) -> None:
        self._trace(corners, *self._set_style(fill, "", 0))

    def line(
        self, spots: Sequence[Point], ink: str = INK, width: float = CUT, dash: float = 0
    ) -> None:
        self._trace(spots, *self._set_style("", ink, width, dash))

    def fold(self, start: Point, end: Point) -> None:
        self.line([start, end], width=0.18, dash=0.7)

    def sprite(self, image: Image.Image, centre: Point, pixel: float) -> None:
        form = _pixel_form(self._canvas, image)
        corner = centre[0] - image.width * pixel / 2, centre[1] + image.height * pixel / 2
        with self.at(corner, scale=pixel * mm):
            self._canvas.doForm(form)

    def text(
        self,
        text: str,
        baseline: Point,
        size: float,
        ink: str = INK,
        bold: bool = False,
        align: float = CENTRE,
    ) -> None:
        """One line, exactly as given: the only way for a user's text to reach the page."""
        self._canvas.setFont(font_name(bold), size)
        self._canvas.setFillColor(ink)
        left = baseline[0] - align * text_width(text, size, bold)
        self._canvas.drawString(*_on_page((left, baseline[1])), text)

    def paragraph(
        self, markup: str, corner: Point, width: float, size: float, align: float = LEFT
    ) -> float:
        """The kit's own text, which may hold <b>. Returns where it ends."""
        style = ParagraphStyle(
            "text",
            fontName=font_name(),
            fontSize=size,
            leading=size * 1.25,
            textColor=HexColor(INK),
            alignment=1 if align == CENTRE else 0,
        )
        paragraph = Paragraph(markup, style)
        bottom = corner[1] + paragraph.wrap(width * mm, LONG_SIDE * mm)[1] / mm
        paragraph.drawOn(self._canvas, *_on_page((corner[0], bottom)))
        return bottom

    def _set_style(self, fill: str, edge: str, width: float, dash: float = 0) -> tuple[bool, bool]:
        if fill:
            self._canvas.setFillColor(fill)
        if edge:
            self._canvas.setStrokeColor(edge)
            self._canvas.setLineWidth(width * mm)
            self._canvas.setDash([dash * mm] * 2 if dash else [])
        return bool(edge), bool(fill)

    def _trace(self, spots: Sequence[Point], stroked: bool, filled: bool) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*_on_page(spots[0]))
        for spot in spots[1:]:
            path.lineTo(*_on_page(spot))
        self._canvas.drawPath(path, stroked, filled)


def _on_page(spot: Point) -> Point:
    return spot[0] * mm, -spot[1] * mm


def _pixel_form(canvas: Canvas, image: Image.Image) -> str:
    """The name of a form that shows the image as outlines, which stay crisp at any resolution.

    One unit is one pixel, and each image is stored once.
    """
    rgba = image.convert("RGBA").tobytes()
    name = f"art{image.width}x{hashlib.sha256(rgba).hexdigest()[:12]}"
    if canvas.hasForm(name):
        return name
    pixels = [
        int.from_bytes(rgba[at : at + 3]) if rgba[at + 3] else _CLEAR
        for at in range(0, len(rgba), 4)
    ]
    rows = [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]
    canvas.beginForm(name, 0, 0, image.width, image.height)
    # Each colour also lies under all later ones, so no hairline of paper shows between two.
    for colour in sorted(set(pixels) - {_CLEAR}):
        path = canvas.beginPath()
        for box in _boxes([[pixel >= colour for pixel in row] for row in reversed(rows)]):
            path.rect(*box)
        canvas.setFillColor(f"#{colour:06x}")
        canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO_WINDING)
    canvas.endForm()
    return name


def _boxes(mask: list[list[bool]]) -> list[tuple[int, int, int, int]]:
    """Rectangles that cover the mask: its runs, joined where a row repeats the one before."""
    heights: dict[tuple[int, int, int], int] = defaultdict(int)
    began: dict[tuple[int, int], int] = {}
    for y, row in enumerate(mask):
        x, before, began = 0, began, {}
        for covered, run in itertools.groupby(row):
            width = len(list(run))
            if covered:
                began[x, width] = before.get((x, width), y)
                heights[x, began[x, width], width] += 1
            x += width
    return [(*box, height) for box, height in heights.items()]
