"""Sizes and geometry on paper: millimetres, with y pointing down as in a board file."""

import math

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
# What both papers hold inside margins of 10 mm, so that a kit is the same size on either.
SHORT_SIDE, LONG_SIDE = 190.0, 259.0
FOOTER = 7.0

MARKER_DIE = 13.0
COLOUR_DIE = 18.0
FIGURE_WIDTH, FIGURE_DEPTH, FIGURE_HEIGHT = 12.0, 8.0, 19.0
CARD_WIDTH, CARD_HEIGHT = 47.0, 63.0
PORTRAIT = 28.0
PANIC_TILE = 21.0

RED_RADIUS = 12.5  # a marker die beside a figure
BLUE_RADIUS = 10.0  # two figures
UFO_RADIUS = 17.0  # six figures
STREET_WIDTH = 5.6
BOARD_SKY = 27.0

Point = tuple[float, float]
Segment = tuple[Point, Point]


def bearing(origin: Point, target: Point) -> float:
    return math.atan2(target[1] - origin[1], target[0] - origin[0])


def step(origin: Point, angle: float, length: float) -> Point:
    return origin[0] + length * math.cos(angle), origin[1] + length * math.sin(angle)
