"""The words on the screen, for a screen reader."""

from __future__ import annotations

from fuss_tools.web.chip.facts import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_tools.web.chip.scene import Placed

_CELL, _ICON = tuple(FACTS["glyph_size"]), tuple(FACTS["icon_size"])
_GLYPHS, _ICONS = list(FACTS["glyphs"]), ["{%s}" % name for name in FACTS["icons"]]


def words_in(scene: list[Placed]) -> str:
    """A line for each row. A piece counts, as {red}, only if it shares its group with letters."""
    written = {id(placed.group) for placed in scene if _tile_size(placed) == _CELL}
    cells: list[tuple[int, int, int, str]] = []
    for placed in scene:
        size = _tile_size(placed)
        left, top, right, bottom = placed.box
        if size[1] == 1 and bottom - top > _CELL[1]:  # a panel, which hides what lies under it
            cells = [c for c in cells if not (top <= c[0] < bottom and left <= c[1] < right)]
        elif size in (_CELL, _ICON) and id(placed.group) in written:
            step, signs = size[0] * placed.scale, _GLYPHS if size == _CELL else _ICONS
            for at, tile in enumerate(placed.grid.tiles):
                if tile < len(signs) and signs[tile] != " ":
                    cells.append(((top + bottom) // 2, left + at * step, step, signs[tile]))
    parts, last_row, last_end = [], None, 0
    for row, x, width, sign in sorted(cells):
        parts += ["\n" if row != last_row else " " * (x - last_end >= _CELL[0]), sign]
        last_row, last_end = row, x + width
    return "".join(parts[1:])


def _tile_size(placed: Placed) -> tuple[int, int]:
    return placed.grid.tile_width, placed.grid.tile_height
