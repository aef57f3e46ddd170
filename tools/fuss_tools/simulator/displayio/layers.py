"""`displayio.TileGrid` and `Group`. They mark the same areas dirty as the chip's do."""

from __future__ import annotations

from fuss_tools.simulator.arguments import as_int, in_range, refuse_slice
from fuss_tools.simulator.displayio.bitmap import Bitmap, Palette, read_only, union

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from fuss_tools.simulator.displayio.bitmap import Area

    Transform = tuple[int, int, int]  # a group's x, y and scale on the screen

_LAST_TILE = 255  # CircuitPython 9 keeps a tile's number in a byte


def _tracked(attribute: str, check: Callable[[Any], Any]) -> Any:
    """A property that checks each new value, and moves the layer if it differs."""

    def set_value(self: Layer, value: Any) -> None:
        value = check(value)
        if value != getattr(self, attribute):
            setattr(self, attribute, value)
            self._move()

    return property(lambda self: getattr(self, attribute), set_value)


def _checked_scale(scale: int) -> int:
    return in_range(scale, 1, 32767, "scale")


class Layer:
    x = _tracked("_x", as_int)
    y = _tracked("_y", as_int)

    def __init__(self, x: int, y: int) -> None:
        self._x, self._y = as_int(x), as_int(y)
        self._hidden = self._hidden_by_parent = False
        self._transform: Transform = (0, 0, 1)  # the parent's
        self.parent: object = None  # a group or a display

    @property
    def hidden(self) -> bool:
        return self._hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._set_hidden(bool(hidden), self._hidden_by_parent)

    def is_shown(self) -> bool:
        return not (self._hidden or self._hidden_by_parent)

    def set_transform(self, transform: Transform) -> None:
        self._transform = transform
        self._move()

    def _move(self) -> None:
        raise NotImplementedError

    def _set_hidden(self, hidden: bool, by_parent: bool) -> None:
        self._hidden, self._hidden_by_parent = hidden, by_parent


class TileGrid(Layer):
    """Its own pixels are counted before any scale."""

    width = read_only("_width")
    height = read_only("_height")
    tile_width = read_only("_tile_width")
    tile_height = read_only("_tile_height")
    bitmap = read_only("_bitmap")
    flip_x = flip_y = transpose_xy = property()  # not simulated, so to use one is an error

    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        super().__init__(x, y)
        if not isinstance(bitmap, Bitmap):
            raise TypeError("unsupported bitmap type")
        self._bitmap = bitmap
        self.pixel_shader = pixel_shader
        self._width, self._height = as_int(width), as_int(height)
        self._tile_width: int = as_int(tile_width) or bitmap.width
        self._tile_height: int = as_int(tile_height) or bitmap.height
        if bitmap.width % self._tile_width:
            raise ValueError("Tile width must exactly divide bitmap width")
        if bitmap.height % self._tile_height:
            raise ValueError("Tile height must exactly divide bitmap height")
        self._bitmap_columns = bitmap.width // self._tile_width
        self._tile_count = self._bitmap_columns * (bitmap.height // self._tile_height)
        self._size = width * self._tile_width, height * self._tile_height
        self._tiles = [as_int(default_tile)] * (width * height)
        self._drawn_hidden = False
        self._changed_part: Area | None = None  # in its own pixels
        self.previous_area: Area | None = None  # on the screen, at the last refresh
        self._move()

    @property
    def pixel_shader(self) -> Palette:
        return self._palette

    @pixel_shader.setter
    def pixel_shader(self, palette: Palette) -> None:
        if not isinstance(palette, Palette):
            raise TypeError("unsupported pixel_shader type")
        self._palette = palette
        self._changed = True

    def __getitem__(self, index: Any) -> int:
        x, y = self._cell(index)
        return self._tiles[y * self._width + x]

    def __setitem__(self, index: Any, tile: int) -> None:
        x, y = self._cell(index)
        last = min(self._tile_count - 1, _LAST_TILE)
        self._tiles[y * self._width + x] = in_range(tile, 0, last, "tile")
        if not self._changed:
            left, top = x * self._tile_width, y * self._tile_height
            cell = left, top, left + self._tile_width, top + self._tile_height
            self._changed_part = union(self._changed_part, cell)

    def _cell(self, index: Any) -> tuple[int, int]:
        if isinstance(index, int):
            y, x = divmod(index, self._width)
        else:
            refuse_slice(index)
            x, y = map(as_int, index)
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise IndexError("Tile index out of bounds")
        return x, y

    def _move(self) -> None:
        self._moved = True
        self.area = self.to_screen((0, 0, self._size[0], self._size[1]))

    def _set_hidden(self, hidden: bool, by_parent: bool) -> None:
        super()._set_hidden(hidden, by_parent)
        self._drawn_hidden = False
        self._changed = True  # even if it was shown already

    def dirty_areas(self) -> tuple[Area, ...]:
        """`displayio_tilegrid_get_refresh_areas` in the C source."""
        previous = self.previous_area
        if self._hidden or self._hidden_by_parent:
            was_drawn_hidden, self._drawn_hidden = self._drawn_hidden, True
            return (previous,) if previous and not was_drawn_hidden else ()
        if previous is None:
            return (self.area,)
        if self._moved:
            both = left, top, right, bottom = union(previous, self.area)
            if (right - left) * (bottom - top) <= 2 * self._size[0] * self._size[1]:
                return (both,)
            return self.area, previous
        redrawn = self._bitmap.dirty_area
        if self._changed or self._palette.needs_refresh or (redrawn and self._tile_count > 1):
            return (self.area,)
        part = redrawn or self._changed_part
        return (self.to_screen(part),) if part else ()

    def finish_refresh(self) -> None:
        # As on the chip, a hidden grid has a previous area after every second refresh.
        is_erased = self.previous_area and not self.is_shown()
        self.previous_area = None if is_erased else self.area
        self._moved = self._changed = self._palette.needs_refresh = False
        self._changed_part = self._bitmap.dirty_area = None

    def is_scaled(self) -> bool:
        return self._transform[2] != 1

    def to_screen(self, own: Area) -> Area:
        """Where an area of its own pixels is on the screen."""
        left, top, right, bottom = own
        x, y, scale = self._transform
        x, y = x + self._x * scale, y + self._y * scale
        return x + left * scale, y + top * scale, x + right * scale, y + bottom * scale

    def from_screen(self, part: Area) -> Area:
        """Those of its own pixels that cover a part of its `area`."""
        x, y, scale = self.area[0], self.area[1], self._transform[2]
        left, right = (part[0] - x) // scale, (part[2] - x + scale - 1) // scale
        top, bottom = (part[1] - y) // scale, (part[3] - y + scale - 1) // scale
        return left, top, right, bottom

    def tiles_in(self, own: Area) -> Iterator[tuple[int, int, int, int, int, int]]:
        """For each tile's share of an area of its own pixels: x and y within that area, x and y
        in the bitmap, and the width and height."""
        left, top, right, bottom = own
        width, height = self._tile_width, self._tile_height
        for row in range(top // height, (bottom - 1) // height + 1):
            y1, y2 = max(top, row * height), min(bottom, (row + 1) * height)
            for column in range(left // width, (right - 1) // width + 1):
                x1, x2 = max(left, column * width), min(right, (column + 1) * width)
                tile = self._tiles[row * self._width + column]
                source_x = tile % self._bitmap_columns * width + x1 % width
                source_y = tile // self._bitmap_columns * height + y1 % height
                yield x1 - left, y1 - top, source_x, source_y, x2 - x1, y2 - y1


class Group(Layer):
    scale = _tracked("_scale", _checked_scale)

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__(x, y)
        self._scale = _checked_scale(scale)
        self._layers: list[TileGrid | Group] = []
        self.previous_area: Area | None = None  # of the layers removed since the last refresh
        self._move()

    def __len__(self) -> int:
        return len(self._layers)

    def __iter__(self) -> Iterator[TileGrid | Group]:
        return iter(self._layers)

    def __getitem__(self, index: int) -> TileGrid | Group:
        refuse_slice(index)
        return self._layers[index]

    def __setitem__(self, index: int, layer: TileGrid | Group) -> None:
        old = self[index]
        self._attach(layer)
        self._detach(old)
        self._layers[index] = layer

    def append(self, layer: TileGrid | Group, /) -> None:
        self.insert(len(self), layer)

    def insert(self, index: int, layer: TileGrid | Group, /) -> None:
        if not -len(self) <= index <= len(self):
            raise IndexError("Group index out of range")
        self._attach(layer)
        self._layers.insert(index, layer)

    def index(self, layer: TileGrid | Group, /) -> int:
        return self._layers.index(layer)

    def pop(self, i: int = -1) -> TileGrid | Group:
        self._detach(self[i])
        return self._layers.pop(i)

    def remove(self, layer: TileGrid | Group, /) -> None:
        self.pop(self.index(layer))

    def flattened(self) -> list[TileGrid | Group]:
        """Itself and every layer within it, from the back to the front."""
        layers: list[TileGrid | Group] = [self]
        for layer in self._layers:
            if isinstance(layer, Group):
                layers += layer.flattened()
            else:
                layers.append(layer)
        return layers

    def dirty_areas(self) -> tuple[Area, ...]:
        return (self.previous_area,) if self.previous_area else ()

    def finish_refresh(self) -> None:
        self.previous_area = None

    def _attach(self, layer: TileGrid | Group) -> None:
        if not isinstance(layer, Layer):
            raise ValueError("Layer must be a Group or TileGrid subclass")
        if layer.parent is not None:
            raise ValueError("Layer already in a group")
        layer.parent = self
        layer.set_transform(self._inner_transform)
        layer._set_hidden(layer._hidden, not self.is_shown())

    def _detach(self, layer: TileGrid | Group) -> None:
        layer.parent = None
        for removed in layer.flattened() if isinstance(layer, Group) else [layer]:
            if removed.previous_area:
                self.previous_area = union(self.previous_area, removed.previous_area)

    def _move(self) -> None:
        x, y, scale = self._transform
        self._inner_transform = x + self._x * scale, y + self._y * scale, scale * self._scale
        for layer in self._layers:
            layer.set_transform(self._inner_transform)

    def _set_hidden(self, hidden: bool, by_parent: bool) -> None:
        was_shown = self.is_shown()
        super()._set_hidden(hidden, by_parent)
        if self.is_shown() != was_shown:
            for layer in self._layers:
                layer._set_hidden(layer._hidden, was_shown)
