"""Drawing on a PDF page in millimetres from the top left. Type sizes are in points."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from fuss_tools.paper.geometry import Spot
from fuss_tools.paper.inks import INK, PAPER
from fuss_tools.paper.lettering import font_name, text_width
from fuss_tools.paper.pixels import pixel_form
from fuss_tools.paper.sizes import LONG_SIDE, SHORT_SIDE

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
CUT = 0.25  # the width of a line to cut along


class Pen:
    def __init__(self, canvas: Canvas, paper: tuple[float, float], low_ink: bool = False) -> None:
        self._canvas, self._paper, self.low_ink = canvas, paper, low_ink

    def wash(self, colour: str) -> str:
        """For an area that is coloured only for its looks."""
        return PAPER if self.low_ink else colour

    @contextmanager
    def page(self, landscape: bool = False) -> Iterator[None]:
        """A new page, with the origin at the corner of its printable area."""
        turn = -1 if landscape else 1
        (width, height), area = self._paper[::turn], (SHORT_SIDE, LONG_SIDE)[::turn]
        self._canvas.setPageSize((width * mm, height * mm))
        self._canvas.translate((width - area[0]) / 2 * mm, (height + area[1]) / 2 * mm)
        self._canvas.setLineJoin(1)
        yield
        self._canvas.showPage()

    @contextmanager
    def at(self, origin: Spot, clockwise: float = 0, scale: float = 1) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(*_on_page(origin))
        self._canvas.rotate(-clockwise)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def within(self, width: float, height: float) -> Iterator[None]:
        """Nothing shows outside this rectangle at the origin."""
        with self.at((0, 0)):
            path = self._canvas.beginPath()
            path.rect(0, 0, width * mm, -height * mm)
            self._canvas.clipPath(path, stroke=0)
            yield

    def box(
        self, corner: Spot, size: Spot, fill: str = "", edge: str = "", rounding: float = 0
    ) -> None:
        x, y = _on_page((corner[0], corner[1] + size[1]))
        stroked, filled = self._dip(fill, edge, CUT)
        if rounding:
            self._canvas.roundRect(x, y, size[0] * mm, size[1] * mm, rounding * mm, stroked, filled)
        else:
            self._canvas.rect(x, y, size[0] * mm, size[1] * mm, stroked, filled)

    def disc(
        self, centre: Spot, radius: float, fill: str = "", edge: str = "", width: float = CUT
    ) -> None:
        self._canvas.circle(*_on_page(centre), radius * mm, *self._dip(fill, edge, width))

    def shape(self, corners: Sequence[Spot], fill: str) -> None:
        self._trace(corners, *self._dip(fill, "", 0))

    def line(
        self, spots: Sequence[Spot], ink: str = INK, width: float = CUT, dash: float = 0
    ) -> None:
        self._trace(spots, *self._dip("", ink, width, dash))

    def fold(self, start: Spot, end: Spot) -> None:
        self.line([start, end], width=0.18, dash=0.7)

    def sprite(self, image: Image.Image, centre: Spot, pixel: float) -> None:
        form = pixel_form(self._canvas, image)
        corner = centre[0] - image.width * pixel / 2, centre[1] + image.height * pixel / 2
        with self.at(corner, scale=pixel * mm):
            self._canvas.doForm(form)

    def text(
        self,
        text: str,
        baseline: Spot,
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
        self, markup: str, corner: Spot, width: float, size: float, align: float = LEFT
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

    def _dip(self, fill: str, edge: str, width: float, dash: float = 0) -> tuple[bool, bool]:
        if fill:
            self._canvas.setFillColor(fill)
        if edge:
            self._canvas.setStrokeColor(edge)
            self._canvas.setLineWidth(width * mm)
            self._canvas.setDash([dash * mm] * 2 if dash else [])
        return bool(edge), bool(fill)

    def _trace(self, spots: Sequence[Spot], stroked: bool, filled: bool) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*_on_page(spots[0]))
        for spot in spots[1:]:
            path.lineTo(*_on_page(spot))
        self._canvas.drawPath(path, stroked, filled)


def _on_page(spot: Spot) -> Spot:
    return spot[0] * mm, -spot[1] * mm
