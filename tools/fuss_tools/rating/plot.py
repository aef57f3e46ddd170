"""A picture of a rating: the spread of scores, and where on the map players get caught."""

import math
from collections import Counter

from PIL import Image, ImageDraw

from fuss_tools.art import font
from fuss_tools.art.sprites import as_png, enlarged
from fuss_tools.boards.plan import Plan
from fuss_tools.outputs.guard import PLOT_SIZE
from fuss_tools.rating.games import Tally

Point = tuple[float, float]

_MARGIN = 32
_CHART = (72, 170, 540, 520)  # left, top, right, bottom
_MAP = (640, 180, 1220, 530)
_BACKGROUND, _STREET, _TEXT, _FAINT = "#101830", "#3c4868", "#f0f0f0", "#98a4c0"
_WON, _CAUGHT, _HOUSE, _CORNER = "#58b8f0", "#f0a830", "#e05050", "#6888d0"


def plot_png(plan: Plan, bot: str, tally: Tally) -> bytes:
    picture = Image.new("RGB", PLOT_SIZE, _BACKGROUND)
    draw = ImageDraw.Draw(picture)
    _draw_text(draw, (_MARGIN, 40), plan.name, size=2)
    summary = f"{bot} bot, games: {tally.games}, won: {tally.win_rate_text()}"
    _draw_text(draw, (_MARGIN, 76), summary, _FAINT)
    _draw_scores(draw, tally)
    _draw_captures(draw, plan, tally)
    return as_png(picture)


def _draw_scores(draw: ImageDraw.ImageDraw, tally: Tally) -> None:
    left, top, right, bottom = _CHART
    _draw_text(draw, (_MARGIN, 124), "Games by score")
    for x, label, colour in ((340, "won", _WON), (420, "not won", _CAUGHT)):
        draw.rectangle((x, 118, x + 12, 130), colour)
        _draw_text(draw, (x + 20, 124), label, _FAINT)
    counts, lost = Counter(tally.won_scores + tally.other_scores), Counter(tally.other_scores)
    tick = _tick_step(max(counts.values()))
    ticks = math.ceil(max(counts.values()) / tick)
    width, height = (right - left) / (max(counts) + 2), (bottom - top) / (ticks * tick)
    for games in range(0, ticks * tick + 1, tick):
        draw.line((left, bottom - games * height, right, bottom - games * height), _STREET)
        _draw_text(draw, (left - 8, bottom - games * height), str(games), _FAINT, align=1)
    for score in range(0, max(counts) + 2, 5):
        _draw_text(draw, (left + (score + 0.5) * width, bottom + 14), str(score), _FAINT, align=0.5)
    _draw_text(draw, ((left + right) / 2, bottom + 40), "score", _FAINT, align=0.5)
    for bars, colour in ((counts, _WON), (lost, _CAUGHT)):
        for score, games in bars.items():
            edge = left + score * width
            draw.rectangle((edge + 1, bottom - games * height, edge + width - 1, bottom), colour)


def _tick_step(highest: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that reaches `highest` in six steps."""
    steps = (digit * int(10**power) for power in range(10) for digit in (1, 2, 5))
    return next(step for step in steps if 6 * step >= highest)


def _draw_captures(draw: ImageDraw.ImageDraw, plan: Plan, tally: Tally) -> None:
    heading = (
        "Captures by space (houses are red squares)" if tally.captures else "Nobody was caught"
    )
    _draw_text(draw, (_MAP[0] - _MARGIN, 124), heading)
    points = _map_points(plan)
    for a, b in plan.streets:
        draw.line((points[a], points[b]), _STREET, 5)
    most = max(tally.captures.values(), default=0)
    radii = {space: 10 + 14 * count / most for space, count in tally.captures.items()}
    for space, radius in radii.items():
        draw.circle(points[space], radius, _CAUGHT)
    for space, (x, y) in enumerate(points):
        if space < plan.reds:
            draw.rectangle((x - 7, y - 7, x + 7, y + 7), _HOUSE, _BACKGROUND)
        else:
            draw.circle((x, y), 7, _BACKGROUND, _CORNER, 3)
    for space, (x, y) in enumerate(points):
        gap = radii.get(space, 8) + 9
        _draw_label(draw, (x, y + gap), plan.names[space], _FAINT)
        notes = [note for note, at in (("start", plan.start), ("entry", plan.entry)) if at == space]
        if tally.captures[space]:
            notes.append(str(tally.captures[space]))
        for line, note in enumerate(reversed(notes)):
            _draw_label(draw, (x, y - gap - 14 * line), note, _TEXT)


def _map_points(plan: Plan) -> list[Point]:
    axes = []
    for axis in (0, 1):
        values = [point[axis] for point in plan.points]
        low, span = min(values), max(values) - min(values)
        shares = [(value - low) / span if span else 0.5 for value in values]
        axes.append([_MAP[axis] + share * (_MAP[axis + 2] - _MAP[axis]) for share in shares])
    return list(zip(axes[0], axes[1], strict=True))


def _draw_label(draw: ImageDraw.ImageDraw, point: Point, text: str, colour: str) -> None:
    """Short text on a dark patch, so that it reads over streets and circles."""
    (x, y), image = point, _text_image(text, longest=8)
    draw.rectangle((x - image.width / 2, y - 7, x + image.width / 2, y + 6), _BACKGROUND)
    draw.bitmap((round(x - image.width / 2), round(y - 7)), image, colour)


def _draw_text(
    draw: ImageDraw.ImageDraw,
    point: Point,
    text: str,
    colour: str = _TEXT,
    size: int = 1,
    align: float = 0,
) -> None:
    """`align` is the share of the text that lies to the left of `point`."""
    room = (PLOT_SIZE[0] - 2 * _MARGIN) // (size * font.glyph_size(small=False)[0])
    image = enlarged(_text_image(text, room), size)
    corner = round(point[0] - align * image.width), round(point[1] - image.height / 2)
    draw.bitmap(corner, image, colour)


def _text_image(text: str, longest: int) -> Image.Image:
    """In the game's own font, which has the Hungarian letters and takes any text."""
    codes = font.encode_name(text, longest) or b" "
    width, height = font.glyph_size(small=False)
    line = Image.new("1", (width * len(codes), height))
    font.draw_text(line, (0, 0), font.decode(codes), "white")
    return line
