"""The sprites of the menus: the marks on a small map, and a pip for each estate of the tour."""

from PIL import Image, ImageDraw

from fuss_tools.art.font import MEDALS
from fuss_tools.art.sprites import (
    OWN_COLOUR,
    PALETTE,
    Sheet,
    centred,
    drawing,
    enlarged,
    outlined,
    saucer,
    sheet,
)


def menu_sheets(small: bool, mono: bool) -> dict[str, Sheet]:
    def mark(name: str, colour: str) -> Image.Image:
        image = drawing(name, {"#": "w" if mono else colour})
        return image if small else enlarged(image, 2)

    size = 6 if small else 11
    colours = {"unwon": "W", "won": "c"} | {medal: OWN_COLOUR[medal] for medal in MEDALS}
    pips = [
        drawing(f"small-pip-{name}" if small else f"pip-{name}", {"#": "w" if mono else colour})
        for name, colour in colours.items()
    ]
    cursor = Image.new("RGBA", (size + 1 if small else size + 2,) * 2)
    ImageDraw.Draw(cursor).rectangle(
        (0, 0, cursor.width - 1, cursor.height - 1), None, PALETTE["w"]
    )
    return {
        "pips": sheet(medal=[centred(pip, (size, size)) for pip in pips]),
        "pip_cursor": sheet(cursor=[cursor]),
        "landmarks": sheet(
            house=[outlined(mark("tiny-house", "o"))],
            start=[outlined(mark("tiny-start", "m"))],
            saucer=[outlined(mark("tiny-saucer", "c")) if small else saucer(small=True)],
        ),
    }
