"""A tree of layers as a flat list, and where one such list differs from the last."""

from __future__ import annotations

from fuss_tools.web.chip.displayio import Group, TileGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    Box = tuple[int, int, int, int]  # left, top, right, bottom


class Placed:
    """A grid where it shows. Two with the same `look` give the same pixels."""

    def __init__(
        self, grid: TileGrid, group: Group, x: int, y: int, scale: int, stamp: int
    ) -> None:
        self.grid, self.group, self.scale = grid, group, scale
        width, height = grid.width * grid.tile_width, grid.height * grid.tile_height
        if grid.transpose_xy:
            width, height = height, width
        x, y = x + grid.x * scale, y + grid.y * scale
        self.box = x, y, x + width * scale, y + height * scale
        self.turns = grid.flip_x, grid.flip_y, grid.transpose_xy
        stamps = stamp, grid.stamp, grid.bitmap.stamp, grid.pixel_shader.stamp
        self.look = self.box, self.turns, stamps


def flattened(group: Group, x: int = 0, y: int = 0, scale: int = 1, stamp: int = 0) -> list[Placed]:
    """From the back to the front."""
    x, y, scale = x + group.x * scale, y + group.y * scale, scale * group.own_scale
    stamp = max(stamp, group.stamp)
    scene = []
    for layer in () if group.hidden else group.layers:
        if isinstance(layer, Group):
            scene += flattened(layer, x, y, scale, stamp)
        elif isinstance(layer, TileGrid) and not layer.hidden:
            scene.append(Placed(layer, group, x, y, scale, stamp))
    return scene


def overlap(first: Box, second: Box) -> Box | None:
    if first[0] >= second[2] or second[0] >= first[2]:
        return None
    if first[1] >= second[3] or second[1] >= first[3]:
        return None
    left, top = max(first[0], second[0]), max(first[1], second[1])
    return left, top, min(first[2], second[2]), min(first[3], second[3])


def changes(before: list[Placed], after: list[Placed]) -> list[Box]:
    """Boxes that hold every pixel that may differ."""
    gone = {id(placed.grid): placed for placed in before}
    boxes: list[Box] = []
    for placed in after:
        old = gone.get(id(placed.grid))
        if old and old.look == placed.look:
            del gone[id(placed.grid)]
        else:
            _include(boxes, placed.box)
    for placed in gone.values():
        _include(boxes, placed.box)
    return boxes


def _include(boxes: list[Box], box: Box) -> None:
    for other in [other for other in boxes if overlap(box, other)]:
        boxes.remove(other)
        left, top = min(box[0], other[0]), min(box[1], other[1])
        box = left, top, max(box[2], other[2]), max(box[3], other[3])
    boxes.append(box)
