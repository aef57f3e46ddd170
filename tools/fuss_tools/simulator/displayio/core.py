"""What every display does: it finds the areas to draw again, and reads its text back."""

from __future__ import annotations

from fuss_tools.simulator.displayio.bitmap import overlap, read_only
from fuss_tools.simulator.displayio.layers import Group, TileGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fuss_tools.simulator.displayio.bitmap import Area


class DisplayCore:
    """`refresh` is only noted, and `catch_up` draws, so that no time goes into an unseen frame."""

    width = read_only("_width")
    height = read_only("_height")

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self.auto_refresh = True
        self.refreshes = 0
        self._root: Group | None = None
        self._is_stale = False
        self._needs_full_refresh = True

    @property
    def root_group(self) -> Group | None:
        return self._root

    @root_group.setter
    def root_group(self, group: Group | None) -> None:
        if group is self._root:
            return
        if group is not None:
            if not isinstance(group, Group):
                raise ValueError("Must be a Group subclass.")
            if group.parent is not None:
                raise ValueError("Group already used")
            group.parent = self
            group.set_transform((0, 0, 1))
        if self._root is not None:
            self._root.parent = None
        self._root = group
        self._needs_full_refresh = True

    def refresh(self) -> bool:
        self.refreshes += 1
        self._is_stale = True
        return True

    def catch_up(self) -> None:
        if not (self._is_stale or self.auto_refresh):
            return
        layers, screen = self._layers(), (0, 0, self._width, self._height)
        if self._needs_full_refresh:
            areas = [screen]
        else:
            clipped = [overlap(area, screen) for layer in layers for area in layer.dirty_areas()]
            areas = [area for area in clipped if area]
        if areas:
            self._draw(areas, _shown_grids(layers))
        for layer in layers:
            layer.finish_refresh()
        self._is_stale = self._needs_full_refresh = False

    def _draw(self, areas: list[Area], grids: list[TileGrid]) -> None:
        """Draw these areas of the screen from the grids, which go from the back to the front."""
        raise NotImplementedError

    def _layers(self) -> list[TileGrid | Group]:
        return [] if self._root is None else self._root.flattened()

    def text(self, font: dict[str, Any]) -> str:
        """A line for each row, with icons as {red}. `font` is from `machine.font_facts`."""
        rows: dict[int, str] = {}
        end = 0
        for y, left, right, symbol in sorted(_symbols(_shown_grids(self._layers()), font)):
            if y in rows and left - end >= font["glyph_size"][0]:
                symbol = " " + symbol
            rows[y] = rows.get(y, "") + symbol
            end = right
        return "\n".join(rows[y] for y in sorted(rows))


def _shown_grids(layers: list[TileGrid | Group]) -> list[TileGrid]:
    return [layer for layer in layers if isinstance(layer, TileGrid) and layer.is_shown()]


def _symbols(grids: list[TileGrid], font: dict[str, Any]) -> list[tuple[int, int, int, str]]:
    """Each glyph and icon in view, after the middle of its row and its left and right edges.

    An icon counts only in a group with glyphs, since the pieces on the map are icons too.
    """
    glyph_size, icon_size = tuple(font["glyph_size"]), tuple(font["icon_size"])
    names = {glyph_size: font["glyphs"], icon_size: font["icons"]}
    with_glyphs = {id(g.parent) for g in grids if (g.tile_width, g.tile_height) == glyph_size}
    found: list[tuple[int, int, int, str]] = []
    for grid in grids:
        size = grid.tile_width, grid.tile_height
        left, top, right, bottom = grid.area
        if grid.tile_height == 1 and grid.height > glyph_size[1]:  # a filled box hides the text
            found = [s for s in found if not (top <= s[0] < bottom and left <= s[1] < right)]
        elif size in names and id(grid.parent) in with_glyphs:
            step = (right - left) // grid.width
            y = top + grid.tile_height // 2 * (step // grid.tile_width)
            for column in range(grid.width):
                tile, x = grid[column], left + column * step
                if tile < len(names[size]) and names[size][tile] != " ":
                    found.append((y, x, x + step, names[size][tile]))
    return found
