"""Reads the words back from the layers on a simulated display."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from fuss_tools.art.font import CHARACTERS, ICONS, glyph_size
from fuss_tools.simulator import blinka

# The middle of the row, the left edge, the width, and the text. With none, it covers the row.
_Scrap = tuple[int, int, int, str]


def read_screen(root: Any, small: bool) -> str:
    rows: dict[int, list[_Scrap]] = defaultdict(list)
    for scrap in _scraps(root, small, 0, 0, 1) if root else ():
        middle, left, width, text = scrap
        if text:
            rows[middle].append(scrap)
        elif middle in rows:
            rows[middle] = [old for old in rows[middle] if not left <= old[1] < left + width]
    lines = []
    for _, scraps in sorted(rows.items()):
        line, end = "", 0
        for _, left, width, text in sorted(scraps):
            line += " " * (left - end >= glyph_size(small)[0]) + text
            end = left + width
        lines.append(line.strip())
    return "\n".join(filter(None, lines))


def _scraps(group: Any, small: bool, x: int, y: int, scale: int) -> Iterator[_Scrap]:
    x, y, scale = x + group.x * scale, y + group.y * scale, scale * group.scale
    cell, icon = glyph_size(small), (9, 9) if small else (16, 16)
    grids = [g for g in group if isinstance(g, blinka.displayio.TileGrid) and not g.hidden]
    has_text = any((grid.tile_width, grid.tile_height) == cell for grid in grids)
    for box in (grid for grid in grids if grid.tile_height == 1 and grid.height > cell[1]):
        yield from ((y + box.y + row, x + box.x, box.tile_width, "") for row in range(box.height))
    for grid in grids if has_text else ():
        size = grid.tile_width, grid.tile_height
        middle, width = y + (grid.y + size[1] // 2) * scale, size[0] * scale
        for column in range(grid.width):
            left = x + grid.x * scale + column * width
            if size == icon:
                yield middle, left, width, f"{{{ICONS[grid[column]]}}}"
            elif size == cell and grid[column]:
                yield middle, left, width, CHARACTERS[grid[column]]
    for layer in group:
        if isinstance(layer, blinka.displayio.Group):
            yield from _scraps(layer, small, x, y, scale)
