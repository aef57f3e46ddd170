"""What stands between the streets of a printed board: flats, trees, lamps and grass."""

import itertools
import random
from collections.abc import Callable

from PIL import Image, ImageDraw

from fuss_tools.art.estate import draw_lamp, draw_tree
from fuss_tools.boards.plan import Plan
from fuss_tools.paper import inks
from fuss_tools.paper.banner import blocks_of_flats
from fuss_tools.paper.board_layout import Layout
from fuss_tools.paper.geometry import Spot
from fuss_tools.paper.pen import Pen
from fuss_tools.paper.sizes import BOARD_SKY, STREET_WIDTH, UFO_RADIUS


class Grounds:
    """Planted once for a board, so that its sheets agree where they meet."""

    def __init__(self, plan: Plan, layout: Layout) -> None:
        self._chance = random.Random(plan.identity)
        self._taken = _built_on(plan, layout)
        self._spots = list(
            itertools.product(range(0, self._taken.width, 2), range(0, self._taken.height, 2))
        )
        self._chance.shuffle(self._spots)
        self._sheets = layout.sheets.columns * layout.sheets.rows
        flats = [block.crop((0, 0, 30, 30)) for block in blocks_of_flats()]
        flats = [block.crop(block.getbbox()) for block in flats]
        self._plants = [
            plant for index in (4, 2, 7, 1, 0, 3, 6) for plant in self._plant(flats[index], 0.55, 1)
        ]
        self._lamps = self._plant(_cut_out(draw_lamp, (5, 10)), 0.7, 9, clearing=3)
        self._plants += self._plant(_cut_out(draw_tree, (10, 12)), 0.7, 34)
        self._plants += self._plant(_tuft(), 0.6, 70)

    def draw(self, pen: Pen) -> None:
        for _, (x, y), _ in self._lamps:
            pen.disc((x, y - 1.5), 4.6, inks.LAMPLIGHT)
        for plant in (*self._lamps, *self._plants):
            pen.sprite(*plant)

    def _plant(
        self, image: Image.Image, pixel: float, per_sheet: int, clearing: int = 0
    ) -> list[tuple[Image.Image, Spot, float]]:
        width, height = (round(side * pixel) + 1 + clearing for side in image.size)
        width += clearing
        claim = ImageDraw.Draw(self._taken)
        plants: list[tuple[Image.Image, Spot, float]] = []
        for x, y in self._spots:
            box = x, y, x + width, y + height
            inside = box[2] < self._taken.width and box[3] < self._taken.height
            if inside and not self._taken.getpixel((x, y)) and not self._taken.crop(box).getbbox():
                claim.rectangle(box, fill=1)
                plants.append((image, (x + width / 2, y + height / 2), pixel))
                if len(plants) == per_sheet * self._sheets:
                    break
        return plants


def _built_on(plan: Plan, layout: Layout) -> Image.Image:
    """A mask, one pixel to a millimetre, of where nothing may be planted."""
    width, height = layout.sheets.size
    mask = Image.new("1", (int(width), int(height)))
    claim = ImageDraw.Draw(mask)
    claim.rectangle((0, BOARD_SKY, width - 1, height - 1), outline=1)
    claim.rectangle((0, 0, width, BOARD_SKY), fill=1)
    for a, b in plan.streets:
        claim.line((layout.centres[a], layout.centres[b]), fill=1, width=int(STREET_WIDTH) + 4)
    claim.line((layout.ufo, layout.centres[plan.entry]), fill=1, width=18)
    discs = zip((*layout.centres, layout.ufo), (*layout.radii, UFO_RADIUS), strict=True)
    for centre, radius in discs:
        claim.circle(centre, radius + 1, fill=1)
    return mask


def _cut_out(
    draw: Callable[[ImageDraw.ImageDraw, int, int], None], size: tuple[int, int]
) -> Image.Image:
    image = Image.new("RGBA", size)
    draw(ImageDraw.Draw(image), 0, 0)
    return image


def _tuft() -> Image.Image:
    image = Image.new("RGBA", (3, 2))
    ImageDraw.Draw(image).point([(0, 0), (2, 0), (1, 1)], inks.GRASS)
    return image
