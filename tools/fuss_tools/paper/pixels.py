"""Pixel art as outlines, which stay crisp in every viewer and at every printer resolution."""

import hashlib
import itertools
from collections import defaultdict

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

_CLEAR = -1
_NON_ZERO_WINDING = 1


def pixel_form(canvas: Canvas, image: Image.Image) -> str:
    """The name of a form that shows the image, one unit to a pixel. Each is stored once."""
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
