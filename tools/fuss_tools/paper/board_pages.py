"""A board with its scenery, on one sheet or on several that are joined."""

import itertools
import math
import random
from collections.abc import Callable

from PIL import Image, ImageDraw

from fuss_tools.art.map_background import draw_lamp, draw_tree
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import quoted, warn
from fuss_tools.paper import inks, symbols
from fuss_tools.paper.banner import Banner, blocks_of_flats, draw_credit
from fuss_tools.paper.board_layout import Layout, Sheets
from fuss_tools.paper.pen import LEFT, Pen
from fuss_tools.paper.sizes import BOARD_SKY, FOOTER, STREET_WIDTH, UFO_RADIUS, Point, bearing, step
from fuss_tools.paper.texts import (
    Texts,
    fitted,
    nearest_glyphs,
    plain_name,
    space_number,
    text_width,
)
from fuss_tools.records.files import usual_start
from fuss_tools.records.record import COLOURS

_TAG_WIDTH = 18.0


def draw_board(pen: Pen, texts: Texts, plan: Plan, layout: Layout, names: bool = False) -> None:
    sheets = layout.sheets
    width, height = sheets.picture
    banner = Banner(_title(plan, texts.language), _subtitle(texts, plan), width, BOARD_SKY)
    scenery = None if pen.low_ink else Scenery(plan, layout)
    border = inks.GRASS if pen.low_ink else ""
    tags = _name_tags(plan) if names else []
    for row, column in itertools.product(range(sheets.rows), range(sheets.columns)):
        left, top = column * width, row * height
        with pen.page(sheets.landscape):
            with pen.clipped(width, height), pen.at((-left, -top)):
                pen.box((0, 0), sheets.size, pen.background(inks.GROUND), border)
                banner.draw_sky(pen, sheets.size[0])
                if row == column == 0:
                    banner.draw_text(pen)
                if scenery:
                    scenery.draw(pen)
                _draw_streets_and_beam(pen, plan, layout)
                if _is_on_sheet(layout.ufo, UFO_RADIUS, (left, top), sheets):
                    symbols.draw_ufo(pen, layout.ufo)
                for space, centre in enumerate(layout.centres):
                    if _is_on_sheet(centre, layout.radii[space], (left, top), sheets):
                        _draw_space(pen, texts, plan, layout, space)
                        if tags:
                            _draw_tag(pen, *tags[space], centre, layout.radii[space])
            if sheets.count > 1:
                place = {"row": row + 1, "column": column + 1}
                note = texts("board.joining", **place, rows=sheets.rows, columns=sheets.columns)
            else:
                note = texts("board.actual_size")
            pen.text(note, (0, height + 3.2), 6.5, align=LEFT)
            draw_credit(pen, texts, height + FOOTER)


def _is_on_sheet(centre: Point, radius: float, corner: Point, sheets: Sheets) -> bool:
    """Whether a disc reaches the sheet at that corner. Hidden text would still be searchable."""
    return all(-radius < centre[a] - corner[a] < sheets.picture[a] + radius for a in (0, 1))


def _subtitle(texts: Texts, plan: Plan) -> str:
    """An estate's names its turns, and the aliens that do not rest."""
    if not plan.estate:
        return texts(f"board.players_{plan.players}", houses=plan.reds)
    start = usual_start(plan)
    active = start.house_rules.active_aliens(len(start.aliens))
    aliens = ", ".join(texts(f"names.{COLOURS[alien]}") for alien in active)
    return texts("board.estate", players=plan.players, turns=start.turns_left(), aliens=aliens)


def _title(plan: Plan, language: str) -> str:
    name = plain_name(plan.title(language)) or plain_name(plan.key)
    title = nearest_glyphs(name)
    if title != name:
        warn(f"the kit's font lacks some letters of {quoted(name)}; it prints as {quoted(title)}")
    return title


def _name_tags(plan: Plan) -> list[tuple[str, int]]:
    """Each space's name as it fits on the space, and its size."""
    tags = [fitted(nearest_glyphs(plain_name(name)), _TAG_WIDTH, 8, 5) for name in plan.names]
    for name, (shown, _) in zip(plan.names, tags, strict=True):
        if shown != name:
            warn(f"the space {quoted(name)} prints as {quoted(shown)}")
    return tags


def _draw_tag(pen: Pen, name: str, size: int, centre: Point, radius: float) -> None:
    """On the rim, where the pieces leave it in sight."""
    width = text_width(name, size, bold=True) + 2
    with pen.at((centre[0], centre[1] - radius)):
        pen.box((-width / 2, -0.4), (width, 3.9), inks.PAPER, inks.INK, rounding=1)
        pen.text(name, (0, 1.55 + size * 0.11), size, bold=True)


def _draw_streets_and_beam(pen: Pen, plan: Plan, layout: Layout) -> None:
    """The UFO's beam passes under any street in its way."""
    entry = layout.centres[plan.entry]
    angle = bearing(layout.ufo, entry)
    ends = ((layout.ufo, -12.0), (entry, -5.0), (entry, 5.0), (layout.ufo, 12.0))
    pen.shape([step(end, angle + math.pi / 2, aside) for end, aside in ends], inks.BEAM)
    symbols.draw_arrows(pen, step(entry, angle, -layout.radii[plan.entry] - 3.6), angle)
    symbols.draw_streets(pen, [(layout.centres[a], layout.centres[b]) for a, b in plan.streets])


def _draw_space(pen: Pen, texts: Texts, plan: Plan, layout: Layout, space: int) -> None:
    centre = layout.centres[space]
    red, start, entry = space < plan.reds, space == plan.start, space == plan.entry
    with pen.at(centre):
        if red:
            symbols.draw_red_space(pen, (0, 0), with_house=not (start or entry))
        else:
            symbols.draw_blue_space(pen, (0, 0))
        if red and (start or entry):  # a signboard, not a circle, which would make a ring of it
            pen.box((-7, -6.5), (14, 11), inks.PAPER, rounding=1)
        aside = 4.2 if start and entry else 0
        with pen.at((0, -2.6 if start or entry else 0), scale=0.7 if aside else 0.9):
            if start:
                symbols.draw_start(pen, (aside, 0))
            if entry:
                symbols.draw_arrows(pen, (-aside, 0), bearing(layout.ufo, centre))
        if start or entry:
            label, ink = ("board.start", inks.BLUE) if start else ("board.entry", inks.ARROW)
            pen.text(texts(label), (0, 3.2), 6.8, ink, bold=True)
        number = space_number(plan, space)
        pen.text(number, (0, 10.2 if red else 6.2), 6.5, inks.INK if red else inks.FAINT)


class Scenery:
    """Flats, trees, lamps and grass. Placed once for a board, so that its sheets agree."""

    def __init__(self, plan: Plan, layout: Layout) -> None:
        self._taken = _occupied(plan, layout)
        width, height = self._taken.size
        self._spots = list(itertools.product(range(0, width, 2), range(0, height, 2)))
        random.Random(plan.identity).shuffle(self._spots)
        self._sheets = layout.sheets.count
        flats = [block.crop((0, 0, 30, 30)) for block in blocks_of_flats()]
        flats = [block.crop(block.getbbox()) for block in flats]
        self._sprites = []
        for index in (4, 2, 7, 1, 0, 3, 6):
            self._sprites += self._scatter(flats[index], 0.55, 1)
        self._lamps = self._scatter(_as_image(draw_lamp, (5, 10)), 0.7, 9, clearing=3)
        self._sprites += self._scatter(_as_image(draw_tree, (10, 12)), 0.7, 34)
        tuft = Image.new("RGBA", (3, 2))
        ImageDraw.Draw(tuft).point([(0, 0), (2, 0), (1, 1)], inks.GRASS)
        self._sprites += self._scatter(tuft, 0.6, 70)

    def draw(self, pen: Pen) -> None:
        for _, (x, y), _ in self._lamps:
            pen.disc((x, y - 1.5), 4.6, inks.LAMPLIGHT)
        for sprite in (*self._lamps, *self._sprites):
            pen.sprite(*sprite)

    def _scatter(
        self, image: Image.Image, pixel: float, per_sheet: int, clearing: int = 0
    ) -> list[tuple[Image.Image, Point, float]]:
        width, height = (round(side * pixel) + 1 + clearing for side in image.size)
        width += clearing
        mask_pen = ImageDraw.Draw(self._taken)
        sprites: list[tuple[Image.Image, Point, float]] = []
        for x, y in self._spots:
            box = x, y, x + width, y + height
            inside = box[2] < self._taken.width and box[3] < self._taken.height
            if inside and not self._taken.getpixel((x, y)) and not self._taken.crop(box).getbbox():
                mask_pen.rectangle(box, fill=1)
                sprites.append((image, (x + width / 2, y + height / 2), pixel))
                if len(sprites) == per_sheet * self._sheets:
                    break
        return sprites


def _occupied(plan: Plan, layout: Layout) -> Image.Image:
    """A mask, one pixel to a millimetre, of where nothing may stand."""
    width, height = layout.sheets.size
    mask = Image.new("1", (int(width), int(height)))
    mask_pen = ImageDraw.Draw(mask)
    mask_pen.rectangle((0, BOARD_SKY, width - 1, height - 1), outline=1)
    mask_pen.rectangle((0, 0, width, BOARD_SKY), fill=1)
    for a, b in plan.streets:
        mask_pen.line((layout.centres[a], layout.centres[b]), fill=1, width=int(STREET_WIDTH) + 4)
    mask_pen.line((layout.ufo, layout.centres[plan.entry]), fill=1, width=18)
    discs = zip((*layout.centres, layout.ufo), (*layout.radii, UFO_RADIUS), strict=True)
    for centre, radius in discs:
        mask_pen.circle(centre, radius + 1, fill=1)
    return mask


def _as_image(
    draw: Callable[[ImageDraw.ImageDraw, int, int], None], size: tuple[int, int]
) -> Image.Image:
    image = Image.new("RGBA", size)
    draw(ImageDraw.Draw(image), 0, 0)
    return image
