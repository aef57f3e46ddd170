"""The map of a board at night: everything on it that never moves."""

import itertools
import math
import random

from PIL import Image, ImageDraw

from fuss_firmware.assets.formats import MAP_TILE
from fuss_tools.boards.plan import SCENERY, Patch, Plan, Point
from fuss_tools.boards.screen_layout import Layout

Box = tuple[int, int, int, int]

# A map has room for 16 colours.
_GROUND, _GRASS = "#081020", "#102030"
_ROAD, _PAINT = "#283050", "#485078"
_RING = "#6890e0"
_LEAVES, _LIT_LEAVES = "#103830", "#205840"
_TRUNK = "#202840"
_BEAM, _LAMP = "#60e8ff", "#f8d880"
_WATER, _RIPPLE = "#082858", "#184888"
_PAVING, _JOINT = "#180810", "#382028"
_LAWN = "#082418"


def draw_estate(plan: Plan, layout: Layout, small: bool, mono: bool) -> Image.Image:
    image = Image.new("RGBA", (layout.width, layout.height), "black" if mono else _GROUND)
    pen = ImageDraw.Draw(image)
    streets = [(layout.centres[a], layout.centres[b]) for a, b in plan.streets]
    *spaces, ufo = layout.centres
    if mono:  # dotted, so that all that is solid is a piece or a house
        for start, end in streets:
            pen.point(_points_along(start, end, 2), "white")
        for x, y in spaces[plan.reds :]:
            pen.rectangle((x - 2, y - 2, x + 2, y + 2), "black")
            pen.rectangle((x - 1, y - 1, x + 1, y + 1), "white")
        pen.point(_points_along(ufo, spaces[plan.entry], 4), "white")
        return image
    ways = [*streets, (ufo, spaces[plan.entry])]
    taken = _mask_of(layout, ways, small)
    for patch in sorted(plan.scenery, key=lambda patch: SCENERY.index(patch.kind)):
        _draw_patch(pen, taken, patch.kind, _box_of(patch, layout), small)
    _draw_scenery(pen, taken, layout, random.Random(plan.identity), small)
    if small:
        for street in streets:
            pen.line(street, _ROAD, 5)
        for start, end in streets:
            pen.point(_points_along(start, end, 3), _PAINT)
        pen.point(_points_along(ufo, spaces[plan.entry], 3), _BEAM)
        for space in spaces[plan.reds :]:
            pen.circle(space, 3, _GROUND, _RING)
        return image
    _draw_streets(pen, streets)
    for x, y in _points_along(ufo, spaces[plan.entry], 4)[1:-1]:
        pen.rectangle((x - 1, y - 1, x, y), _BEAM)
    for x, y in spaces[plan.reds :]:
        pen.ellipse((x - 6, y - 6, x + 5, y + 5), _GROUND, _RING, 2)
    for x, y in spaces[: plan.reds]:  # no tile is spent on what a house hides
        pen.rectangle((x - 9, y - 9, x + 8, y + 8), _GROUND)
    return image.crop((layout.border, layout.border, layout.width - layout.border, layout.height))


def _points_along(start: Point, end: Point, gap: int) -> list[Point]:
    count = max(1, round(math.dist(start, end) / gap))
    return [
        (start[0] + (end[0] - start[0]) * n // count, start[1] + (end[1] - start[1]) * n // count)
        for n in range(count + 1)
    ]


def _draw_streets(pen: ImageDraw.ImageDraw, streets: list[tuple[Point, Point]]) -> None:
    """As wide as a tile, so that a straight street takes one row of them."""
    for (x, y), (end_x, end_y) in streets:
        if x == end_x or y == end_y:
            corners = min(x, end_x) - 4, min(y, end_y) - 4, max(x, end_x) + 3, max(y, end_y) + 3
            pen.rectangle(corners, _ROAD)
        else:
            pen.line((x, y, end_x, end_y), _ROAD, 7)
    for start, end in streets:  # dashes in step with the tiles, so that straight ones repeat
        axis = 1 if abs(end[1] - start[1]) > abs(end[0] - start[0]) else 0
        pen.point([dot for dot in _points_along(start, end, 1) if dot[axis] % MAP_TILE < 4], _PAINT)


def _mask_of(layout: Layout, ways: list[tuple[Point, Point]], small: bool) -> Image.Image:
    """Where nothing may stand, for it would hide a street or a space."""
    taken = Image.new("1", (layout.width, layout.height))
    mask_pen = ImageDraw.Draw(taken)
    for way in ways:
        mask_pen.line(way, fill=1, width=8 if small else 12)
    for centre in layout.centres:
        mask_pen.circle((centre[0], centre[1] - 3), 10 if small else 14, fill=1)
    return taken


def _box_of(patch: Patch, layout: Layout) -> Box:
    """In whole tiles, so that they repeat. Its right and bottom edges are outside it."""
    edges = *layout.pixel((patch.left, patch.top)), *layout.pixel((patch.right, patch.bottom))
    limits = (layout.width, layout.height) * 2
    left, top, right, bottom = (
        MAP_TILE * round(max(-MAP_TILE, min(edge, limit + MAP_TILE)) / MAP_TILE)
        for edge, limit in zip(edges, limits, strict=True)
    )
    return left, top, max(right, left + MAP_TILE), max(bottom, top + MAP_TILE)


def _draw_patch(
    pen: ImageDraw.ImageDraw, taken: Image.Image, kind: str, box: Box, small: bool
) -> None:
    left, top, right, bottom = box
    inside = left, top, right - 1, bottom - 1
    tiles = list(itertools.product(range(left, right, MAP_TILE), range(top, bottom, MAP_TILE)))
    if kind == "rails":
        y = (top + bottom) // 2 // MAP_TILE * MAP_TILE
        for x in range(left, right, 4):
            pen.line((x, y, x, y + 7), _JOINT, 2)
        for rail in (y + 2, y + 5):
            pen.line((left, rail, right - 1, rail), _PAINT)
    else:
        ground = {"water": _WATER, "paving": _PAVING}.get(kind, _LAWN)
        pen.rounded_rectangle(inside, MAP_TILE - 1, ground)
    for x, y in tiles:
        is_inner = left < x < right - MAP_TILE and top < y < bottom - MAP_TILE
        is_free = not taken.crop((x, y, x + MAP_TILE, y + MAP_TILE)).getbbox()
        is_even = (x + y) // MAP_TILE % 2 == 0
        if kind == "paving" and (is_inner or is_free):
            pen.point([(x + 2, y + 2), (x + 3, y + 2), (x + 5, y + 5), (x + 4, y + 5)], _JOINT)
        elif kind == "water" and is_free and is_even:
            pen.line((x + 2, y + 4, x + 5, y + 4), _RIPPLE)
        elif kind == "woods" and is_free and (is_even or is_inner or small):
            _draw_bush(pen, x + 1, y)
        elif kind == "lawn" and is_free and is_even:
            pen.point([(x + 3, y + 3), (x + 5, y + 3), (x + 4, y + 4)], _LIT_LEAVES)
    ImageDraw.Draw(taken).rectangle(inside, fill=1)


def _draw_scenery(
    pen: ImageDraw.ImageDraw, taken: Image.Image, layout: Layout, rng: random.Random, small: bool
) -> None:
    """Trees and lamps, and nothing like a house. On the tile grid, their tiles repeat."""
    mask_pen = ImageDraw.Draw(taken)
    xs, ys = (range(layout.border, end, MAP_TILE) for end in (layout.width, layout.height))
    spots = list(itertools.product(xs, ys))
    spots.sort(key=lambda _: rng.random())
    for x, y in spots[::2]:
        if not taken.crop((x, y, x + MAP_TILE, y + MAP_TILE)).getbbox():
            pen.point([(x + 4, y + 5), (x + 6, y + 5), (x + 5, y + 6)], _GRASS)
    large_things = ((draw_tree, 10, 12, 26), (draw_lamp, 5, 10, 5))
    small_things = ((_draw_short_lamp, 3, 7, 3), (_draw_bush, 6, 7, 12))
    for draw, width, height, most in small_things if small else large_things:
        for x, y in spots:
            box = (x, y, x + width, y + height)
            inside = box[2] < layout.width - layout.border and box[3] < layout.height
            if most and inside and not taken.crop(box).getbbox():
                whole_tiles = (x, y, x + (width | 7), y + (height | 7))  # to the last tile's edge
                pen.rectangle(whole_tiles, fill=_GROUND)
                draw(pen, x, y)
                mask_pen.rectangle(whole_tiles, fill=1)
                most -= 1


def _draw_bush(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
    pen.point((x + 2, y + 6), _TRUNK)
    pen.ellipse((x, y, x + 5, y + 5), fill=_LEAVES)
    pen.line((x + 1, y + 2, x + 2, y + 1), fill=_LIT_LEAVES)


def _draw_short_lamp(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
    pen.line((x + 1, y + 1, x + 1, y + 6), fill=_ROAD)
    pen.point((x + 1, y), _LAMP)


def draw_tree(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
    pen.rectangle((x + 4, y + 8, x + 5, y + 11), fill=_TRUNK)
    pen.ellipse((x, y, x + 9, y + 9), fill=_LEAVES)
    pen.ellipse((x + 2, y + 1, x + 5, y + 4), fill=_LIT_LEAVES)


def draw_lamp(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
    pen.line((x + 2, y + 2, x + 2, y + 9), fill=_ROAD)
    pen.line((x + 1, y, x + 3, y), fill=_PAINT)
    pen.line((x + 1, y + 1, x + 3, y + 1), fill=_LAMP)
