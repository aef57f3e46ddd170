"""A board, on one sheet or on several that are joined."""

import itertools
import math

from fuss_tools.boards.plan import Plan
from fuss_tools.errors import quoted, warn
from fuss_tools.paper import inks, symbols
from fuss_tools.paper.banner import Banner, draw_credit
from fuss_tools.paper.board_layout import Layout, Sheets
from fuss_tools.paper.geometry import Spot, bearing, step
from fuss_tools.paper.grounds import Grounds
from fuss_tools.paper.lettering import fitted, nearest_glyphs, plain_name, space_number, text_width
from fuss_tools.paper.pen import LEFT, Pen
from fuss_tools.paper.sizes import BOARD_SKY, FOOTER, UFO_RADIUS
from fuss_tools.paper.texts import Texts

_TAG_WIDTH = 18.0


def draw_board(pen: Pen, texts: Texts, plan: Plan, layout: Layout, names: bool = False) -> None:
    sheets = layout.sheets
    width, height = sheets.picture
    subtitle = texts(f"board.players_{plan.players}", houses=plan.reds)
    banner = Banner(_title(plan, texts.language), subtitle, width, BOARD_SKY)
    grounds = None if pen.low_ink else Grounds(plan, layout)
    tags = _name_tags(plan) if names else []
    for row, column in itertools.product(range(sheets.rows), range(sheets.columns)):
        left, top = column * width, row * height
        with pen.page(sheets.landscape):
            with pen.within(width, height), pen.at((-left, -top)):
                pen.box((0, 0), sheets.size, pen.wash(inks.GROUND), inks.GRASS * pen.low_ink)
                banner.draw_sky(pen, sheets.size[0])
                if row == column == 0:
                    banner.draw_text(pen)
                if grounds:
                    grounds.draw(pen)
                _draw_ways(pen, plan, layout)
                if _shows(layout.ufo, UFO_RADIUS, (left, top), sheets):
                    symbols.draw_ufo(pen, layout.ufo)
                for space, centre in enumerate(layout.centres):
                    if _shows(centre, layout.radii[space], (left, top), sheets):
                        _draw_space(pen, texts, plan, layout, space)
                        if tags:
                            _draw_tag(pen, *tags[space], centre, layout.radii[space])
            if sheets.rows * sheets.columns > 1:
                place = {"row": row + 1, "column": column + 1}
                note = texts("board.joining", **place, rows=sheets.rows, columns=sheets.columns)
            else:
                note = texts("board.actual_size")
            pen.text(note, (0, height + 3.2), 6.5, align=LEFT)
            draw_credit(pen, texts, height + FOOTER)


def _shows(centre: Spot, radius: float, corner: Spot, sheets: Sheets) -> bool:
    """Whether a disc reaches the sheet at that corner. Hidden text would still be searchable."""
    return all(-radius < centre[a] - corner[a] < sheets.picture[a] + radius for a in (0, 1))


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


def _draw_tag(pen: Pen, name: str, size: int, centre: Spot, radius: float) -> None:
    """On the rim, where the pieces leave it in sight."""
    width = text_width(name, size, bold=True) + 2
    with pen.at((centre[0], centre[1] - radius)):
        pen.box((-width / 2, -0.4), (width, 3.9), inks.PAPER, inks.INK, rounding=1)
        pen.text(name, (0, 1.55 + size * 0.11), size, bold=True)


def _draw_ways(pen: Pen, plan: Plan, layout: Layout) -> None:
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
