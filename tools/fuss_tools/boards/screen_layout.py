"""Where a board's spaces fall on a screen."""

import itertools
from dataclasses import dataclass, replace

from fuss_firmware.assets.formats import MAP_BORDER, MAP_TILE
from fuss_tools.boards.plan import Plan, Point, distance_to_segment
from fuss_tools.devices import Screen


@dataclass(frozen=True)
class Layout:
    """Pixel centres within the map, by space number, with the UFO's last."""

    width: int
    height: int
    centres: tuple[Point, ...]
    overlaps: tuple[tuple[int, int], ...]
    border: int  # at the top and the sides, where no street runs
    scales: tuple[tuple[float, float], ...]  # for each axis, pixels to a unit and the pixel of 0

    def pixel(self, point: Point) -> tuple[float, float]:
        x, y = (zero + unit * at for (unit, zero), at in zip(self.scales, point, strict=True))
        return x, y


@dataclass(frozen=True)
class _Metrics:
    cell: Point  # the room that one space needs, with pieces on it
    margin: Point
    longest_step: int  # keeps a tiny board from stretching to the corners
    bars: int  # the height of the status lines around the map
    caption: int  # the height of a lesson's text
    border: int = 0
    grid: int = 1  # centres fall in the middle of squares of this size
    drop: int = 0  # how far below the middle of the map the board lies


_LARGE = _Metrics(
    cell=(24, 22), margin=(16, 15), longest_step=56, bars=48, caption=56, border=MAP_BORDER
)
_TINY = _Metrics(cell=(12, 10), margin=(8, 4), longest_step=28, bars=8, caption=24)
# A house has its level on its roof, which reaches further up than anything reaches down.
_SMALL = _Metrics(cell=(12, 15), margin=(8, 9), longest_step=36, bars=32, caption=30, drop=4)
# On the tile grid streets repeat their tiles, which saves the device a third of a map's memory.
_SNAPPED = replace(_LARGE, margin=(19, 15), grid=MAP_TILE, drop=4)
_STREET_CLEARANCE = 12  # snapping may bring no space nearer than this to a street that passes it


def lay_out(plan: Plan, screen: Screen, lesson: bool = False) -> Layout:
    metrics = _TINY if screen.tiny else _SMALL if screen.small else _LARGE
    height = screen.height - metrics.bars - (metrics.caption if lesson else 0)
    size = screen.width // MAP_TILE * MAP_TILE, height // MAP_TILE * MAP_TILE
    # Room for the UFO is worth having, but not at the price of spaces that overlap.
    with_ufo = _fit(plan, metrics, size, frame_ufo=True)
    exact = _fit(plan, metrics, size, frame_ufo=False) if with_ufo.overlaps else with_ufo
    if screen.small or exact.overlaps:
        return exact
    snapped = _fit(plan, _SNAPPED, size, frame_ufo=exact is with_ufo)
    return exact if snapped.overlaps or _is_cramped(plan, snapped) else snapped


def _is_cramped(plan: Plan, layout: Layout) -> bool:
    centres = layout.centres
    return any(
        distance_to_segment(centres[space], (centres[a], centres[b])) < _STREET_CLEARANCE
        for a, b in plan.streets
        for space in range(len(plan.points))
        if space not in (a, b)
    )


def _fit(plan: Plan, metrics: _Metrics, size: Point, frame_ufo: bool) -> Layout:
    lengths = [_grid_distance(plan.points[a], plan.points[b]) for a, b in plan.streets]
    step = max(1, min(lengths, default=1))
    pairs = itertools.combinations(plan.points, 2)
    nearest = min((_grid_distance(a, b) for a, b in pairs), default=1)
    axes, scales = [], []
    for axis in (0, 1):
        values = [point[axis] for point in plan.points]
        reach = 2 * step if frame_ufo else 0
        values.append(max(min(values) - reach, min(plan.ufo[axis], max(values) + reach)))
        low, span = min(values), max(values) - min(values)
        room = size[axis] - 1 - 2 * metrics.margin[axis]
        scale = min(room / max(span, 1), metrics.longest_step / max(nearest, 1))
        drop = metrics.drop if axis == 1 else 0
        offset = metrics.margin[axis] + (room - span * scale) / 2 + drop
        scales.append((scale, offset - low * scale))
        pixels = (int(offset + (value - low) * scale + 0.5) for value in values)
        axes.append([pixel - pixel % metrics.grid + metrics.grid // 2 for pixel in pixels])
    *spaces, ufo = zip(axes[0], axes[1], strict=True)
    centres = (*spaces, _ufo_place(ufo, spaces, metrics, size))
    overlaps = tuple(
        (a, b)
        for a, b in itertools.combinations(range(len(centres)), 2)
        if _collide(centres[a], centres[b], metrics)
    )
    return Layout(*size, centres, overlaps, metrics.border, tuple(scales))


def _ufo_place(wanted: Point, spaces: list[Point], metrics: _Metrics, size: Point) -> Point:
    """The UFO has no effect on play, so it gives way to the nearest free spot."""

    def is_free(spot: Point) -> bool:
        return not any(_collide(spot, space, metrics) for space in spaces)

    if is_free(wanted):
        return wanted
    xs, ys = (range(metrics.margin[a], size[a] - metrics.margin[a], 2) for a in (0, 1))
    spots = sorted(itertools.product(xs, ys), key=lambda spot: _grid_distance(spot, wanted))
    return next(filter(is_free, spots), wanted)


def _grid_distance(a: Point, b: Point) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _collide(a: Point, b: Point, metrics: _Metrics) -> bool:
    return abs(a[0] - b[0]) < metrics.cell[0] and abs(a[1] - b[1]) < metrics.cell[1]
