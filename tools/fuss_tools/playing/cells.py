"""A screen as rows of characters."""

from collections.abc import Iterator

from PIL import Image

_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def least_cells(pixels: tuple[int, int]) -> tuple[int, int]:
    """The columns and rows that a mono screen takes in braille."""
    return -(-pixels[0] // 2), -(-pixels[1] // 4)


def as_cells(screen: Image.Image, columns: int, rows: int) -> Iterator[str]:
    """Half blocks if there is room for them, and otherwise braille, which needs a quarter of it."""
    width, height = screen.size
    grey = screen.convert("L").tobytes()

    def lit(x: int, y: int) -> bool:
        return x < width and y < height and grey[y * width + x] > 127

    def braille(x: int, y: int) -> str:
        dots = (lit(x + dx, y + dy) << dot for dot, (dx, dy) in enumerate(_BRAILLE_DOTS))
        return chr(0x2800 + sum(dots))

    if columns >= width and rows >= height // 2:
        for y in range(0, height, 2):
            yield "".join(" ▀▄█"[lit(x, y) + 2 * lit(x, y + 1)] for x in range(width))
    else:
        for y in range(0, height, 4):
            yield "".join(braille(x, y) for x in range(0, width, 2))


def as_colour_cells(screen: Image.Image, columns: int) -> Iterator[str]:
    small = screen.reduce(-(-screen.width // columns))
    pixels = small.tobytes()

    def colour(x: int, y: int) -> str:
        at = 3 * (y * small.width + x)
        return ";".join(map(str, pixels[at : at + 3]))

    for y in range(0, small.height - 1, 2):
        cells = (f"\x1b[38;2;{colour(x, y)};48;2;{colour(x, y + 1)}m▀" for x in range(small.width))
        yield "".join(cells) + "\x1b[0m"
