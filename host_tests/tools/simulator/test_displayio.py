"""What `displayio` draws again after a change, and where its pixels land."""

from types import SimpleNamespace

import pytest

from fuss_tools.simulator.display import render
from fuss_tools.simulator.displayio import Bitmap, Group, Palette, TileGrid
from fuss_tools.simulator.displayio.core import DisplayCore

GRID, SPRITE = (10, 20, 26, 28), (50, 50, 54, 54)
FONT = {"glyph_size": (4, 4), "glyphs": [" ", "a"], "icon_size": (9, 9), "icons": []}


class Recorder(DisplayCore):
    def _draw(self, areas, grids):
        self.areas += areas

    def redrawn(self):
        self.areas = []
        self.catch_up()
        return sorted(self.areas)


@pytest.fixture
def scene():
    """A grid of four tiles by two and a sprite, in a group within the root, drawn once."""
    display, root, group = Recorder(100, 100), Group(), Group()
    sheet, picture, palette = Bitmap(8, 4, 2), Bitmap(4, 4, 2), Palette(2)
    grid = TileGrid(sheet, pixel_shader=palette, width=4, height=2, tile_width=4, x=10, y=20)
    sprite = TileGrid(picture, pixel_shader=Palette(2), x=50, y=50)
    group.append(grid)
    group.append(sprite)
    root.append(group)
    display.root_group = root
    assert display.redrawn() == [(0, 0, 100, 100)]
    return SimpleNamespace(**locals())


@pytest.mark.parametrize(
    ("change", "areas"),
    [
        ("grid.x = 10; palette[0] = 0; display.root_group = root", []),
        ("grid[1] = 0; grid[2, 1] = 1", [(14, 20, 22, 28)]),
        ("grid.x += 3", [(10, 20, 29, 28)]),
        ("grid.x = 90", [GRID, (90, 20, 100, 28)]),
        ("grid.hidden = False", [GRID]),
        ("grid.pixel_shader = palette", [GRID]),
        ("palette[1] = 1", [GRID]),
        ("sheet[0, 0] = 1", [GRID]),
        ("picture[1, 2] = 1", [(51, 52, 52, 53)]),
        ("group.hidden = True", [GRID, SPRITE]),
        ("root.remove(group)", [(10, 20, 54, 54)]),
        ("display.root_group = Group()", [(0, 0, 100, 100)]),
    ],
)
def test_a_change_dirties_the_areas_that_it_does_on_the_chip(scene, change, areas):
    exec(change, {"Group": Group}, vars(scene))
    assert scene.display.redrawn() == areas
    assert scene.display.redrawn() == []


def test_a_grid_is_scaled_by_its_group():
    bitmap, palette = Bitmap(4, 3, 2), Palette(2)
    bitmap[1, 0], palette[1] = 1, 0xFFFFFF
    grid = TileGrid(bitmap, pixel_shader=palette)
    Group(scale=2).append(grid)
    assert render((0, 0, 9, 9), [grid]).getbbox() == (2, 0, 4, 2)


def test_only_text_that_is_in_view_is_read(scene):
    scene.grid[0] = scene.grid[2] = scene.grid[3] = 1
    assert scene.display.text(FONT) == "a aa"
    scene.root.append(TileGrid(Bitmap(8, 1, 1), pixel_shader=scene.palette, height=9, x=18, y=20))
    assert scene.display.text(FONT) == "a"
    scene.group.hidden = True
    assert scene.display.text(FONT) == ""
