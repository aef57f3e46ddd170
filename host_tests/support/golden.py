"""Golden screenshots, kept as contact sheets so that a person can look through them."""

import tempfile
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parents[1] / "firmware" / "golden"
_GAP, _ACROSS = 4, 4


def contact_sheet(screens):
    width, height = screens[0].width + _GAP, screens[0].height + _GAP
    rows = -(-len(screens) // _ACROSS)
    sheet = Image.new("RGB", (min(len(screens), _ACROSS) * width, rows * height), "#606060")
    for number, screen in enumerate(screens):
        sheet.paste(screen, (number % _ACROSS * width, number // _ACROSS * height))
    return sheet


def check(name, screens, update):
    sheet, path = contact_sheet(screens), FOLDER / f"{name}.png"
    if update:
        sheet.quantize(256).save(path, optimize=True)
    with Image.open(path) as saved:
        if saved.convert("RGB").tobytes() != sheet.tobytes():
            actual = Path(tempfile.gettempdir(), path.name)
            sheet.save(actual)
            raise AssertionError(f"{actual} differs from {path}; if it is right, --update-golden")
