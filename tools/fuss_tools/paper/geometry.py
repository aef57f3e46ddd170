"""Points on paper: millimetres, with y pointing down as in a board file."""

import math

Spot = tuple[float, float]
Segment = tuple[Spot, Spot]


def bearing(origin: Spot, target: Spot) -> float:
    return math.atan2(target[1] - origin[1], target[0] - origin[0])


def step(origin: Spot, angle: float, length: float) -> Spot:
    return origin[0] + length * math.cos(angle), origin[1] + length * math.sin(angle)


def distance_to_segment(spot: Spot, segment: Segment) -> float:
    (x, y), (end_x, end_y) = segment
    across, down = end_x - x, end_y - y
    along = ((spot[0] - x) * across + (spot[1] - y) * down) / (across**2 + down**2)
    along = min(1.0, max(0.0, along))
    return math.dist(spot, (x + along * across, y + along * down))
