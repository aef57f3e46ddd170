"""The rules on one page, with a key to the board and three pictures of a fork."""

import math

from fuss_tools.art.sprites import piece
from fuss_tools.paper import inks, symbols
from fuss_tools.paper.banner import PAGE_SKY, draw_heading, titled_page
from fuss_tools.paper.pen import CENTRE, Pen
from fuss_tools.paper.sizes import SHORT_SIDE, Point, bearing, step
from fuss_tools.paper.texts import Texts

_COLUMNS = (
    ("setup", "turn", "waking", "way", "ties"),
    ("capture", "score", "pair", "dash", "dawn", "resting"),
)
_COLUMN_WIDTH = 92.0
_TYPE_SIZE = 9.4


def draw_rules_page(pen: Pen, texts: Texts) -> None:
    with titled_page(pen, texts, "rules"):
        y = pen.paragraph(texts("rules.story"), (0, PAGE_SKY + 2.5), SHORT_SIDE, 10)
        _draw_key(pen, texts, y + 9)
        for left, topics in zip((0, SHORT_SIDE - _COLUMN_WIDTH), _COLUMNS, strict=True):
            bottom = y + 16
            for topic in topics:
                bottom = _draw_topic(pen, texts(f"rules.{topic}"), (left, bottom))
                if topic == "way":
                    bottom = _draw_forks(pen, texts, (left, bottom + 1))


def _draw_topic(pen: Pen, text: str, corner: Point) -> float:
    heading, *paragraphs = text.strip().split("\n")
    left, y = corner
    draw_heading(pen, heading, (left, y + 5))
    y += 6.3
    for paragraph in paragraphs:
        y = pen.paragraph(paragraph, (left, y), _COLUMN_WIDTH, _TYPE_SIZE) + 0.9
    return y


def _draw_key(pen: Pen, texts: Texts, y: float) -> None:
    pen.box((0, y - 7), (SHORT_SIDE, 14), pen.background(inks.GROUND), rounding=2)
    for number, sign in enumerate(("red", "blue", "start", "entry", "ufo")):
        x = 8 + number * 38
        with pen.at((x, y), scale={"ufo": 0.34, "red": 0.46}.get(sign, 0.56)):
            if sign == "red":
                symbols.draw_red_space(pen, (0, 0))
            elif sign == "ufo":
                symbols.draw_ufo(pen, (0, 0))
            else:
                symbols.draw_blue_space(pen, (0, 0))
            if sign == "start":
                symbols.draw_start(pen, (0, 0))
            elif sign == "entry":
                symbols.draw_arrows(pen, (0, 0), 0)
        pen.paragraph(texts(f"key.{sign}"), (x + 7, y - 3.6), 24, 7.5)


def _draw_forks(pen: Pen, texts: Texts, corner: Point) -> float:
    top, bottom, left, right = (0.0, -18.0), (0.0, 18.0), (-18.0, 0.0), (18.0, 0.0)
    examples = (
        ("up", bottom, top, right),
        ("down", top, bottom, left),
        ("busy", bottom, top, left),
    )
    width = _COLUMN_WIDTH / len(examples)
    for number, (example, alien, player, choice) in enumerate(examples):
        x = corner[0] + number * width
        with pen.at((x + width / 2, corner[1] + 13), scale=0.46):
            symbols.draw_streets(pen, [(a, b) for a in (top, bottom) for b in (left, right)])
            for centre in (top, bottom, left, right):
                symbols.draw_blue_space(pen, centre)
            pen.sprite(piece("red"), alien, 0.75)
            pen.sprite(piece("p1"), player, 0.75)
            if example == "busy":
                pen.sprite(piece("green"), right, 0.75)
            _draw_step(pen, alien, choice)
        pen.paragraph(texts(f"forks.{example}"), (x + 1, corner[1] + 26.5), width - 2, 7.5, CENTRE)
    return corner[1] + 33


def _draw_step(pen: Pen, origin: Point, target: Point) -> None:
    angle = bearing(origin, target)
    with pen.at(step(target, angle, 3), math.degrees(angle)):
        pen.line([(-19, 0), (-6, 0)], inks.PAPER, 4.4)
        pen.line([(-19, 0), (-6, 0)], inks.INK, 2.4)
        pen.shape([(0, 0), (-7, -4), (-7, 4)], inks.INK)
