"""A code.py that changes its layers in every way, in a repeatable random order."""

import time

import board
from displayio import Bitmap, Group, Palette, TileGrid

state = 1


def pick(count):
    global state
    state = state * 75 % 65537
    return state % count


def new_grid(bits):
    bitmap, palette = Bitmap(15, 14, 1 << bits), Palette(1 << bits)
    for index in range(len(palette)):
        palette[index] = pick(256), pick(256), pick(256)
    for index in range(15 * 14):
        bitmap[index] = pick(1 << bits)
    return TileGrid(bitmap, pixel_shader=palette, width=4, height=3, tile_width=5, tile_height=7)


def change(grid, group):
    kind, bitmap, palette = pick(10), grid.bitmap, grid.pixel_shader
    if kind == 0:
        grid.x, grid.y = pick(40) - 15, pick(40) - 15
    elif kind == 1:
        grid[pick(4), pick(3)] = pick(6)
    elif kind == 2:
        palette[pick(len(palette))] = pick(65536) << 8
    elif kind == 3:
        (palette.make_transparent if pick(2) else palette.make_opaque)(pick(2))
    elif kind == 4:
        bitmap[pick(15), pick(14)] = pick(len(palette))
    elif kind == 5:
        grid.hidden = not pick(4)
    elif kind == 6:
        group.remove(grid)
        group.insert(pick(len(group)), grid)
    elif kind == 7:
        group.x, group.y, group.hidden = pick(30) - 10, pick(30) - 10, not pick(6)
    else:
        root.append(root.pop(pick(len(root))))


root, pairs = Group(), []
for scale in (1, 1, 3):
    root.append(Group(scale=scale))
    for bits in (1, 2, 4, 8):
        pairs.append((new_grid(bits), root[-1]))
        root[-1].append(pairs[-1][0])
board.DISPLAY.auto_refresh = False
board.DISPLAY.root_group = root
while True:
    for _ in range(6):
        change(*pairs[pick(len(pairs))])
    board.DISPLAY.refresh()
    time.sleep(0.1)
