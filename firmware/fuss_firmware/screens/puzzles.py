"""The puzzles: a row for each set, with a mark for each that is solved."""

from __future__ import annotations

from displayio import Group

from fuss_firmware import drive
from fuss_firmware.assets import puzzle_tables
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, TOUCH, glyphs, text_ids
from fuss_firmware.buttons import DOWN, FORM_BUTTONS, UP, A, B, step_of
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log
from fuss_firmware.saves.progress import is_done
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

if TOUCH:
    from fuss_firmware.touch import grids
    from fuss_firmware.touch.targets import PICK

_MARKS_COLUMN: Final = 12 if SMALL else 14


def show(console: Console, selected: int | None = None) -> Route:
    """Opens on the puzzle with this id, or else on the first that is unsolved."""
    done = console.store.contents.fact(log.PUZZLES)
    with open(drive.PUZZLES_FILE, "rb") as file:
        ids, themes = puzzle_tables.listing(file)
    solved = [is_done(done, number) for number in ids]
    sets = [[at for at in range(len(ids)) if themes[at] == row] for row in range(max(themes) + 1)]
    place = 0 if all(solved) else solved.index(False)
    if selected in list(ids):
        place = list(ids).index(selected)
    hints = [translate("hint.pick"), translate("hint.ok"), translate("hint.back")]
    page = Page(console, translate("puzzles.heading"), hints)
    set_names = text_ids("puzzle_set", "shelter jumps right_hand order passing")
    for row, places in enumerate(sets):
        page.write(row, translate(set_names[row]), column=0 if SMALL else 1)
        marks = b"".join([glyphs("✓") if solved[at] else glyphs("·") for at in places])
        page.write(row, marks, GOOD, _MARKS_COLUMN)
    if not SMALL:
        page.centre(len(sets) + 2, translate("puzzles.task"), DIM)
    note = page.line(len(sets) + (0 if TINY else 1), 0 if SMALL else 2)
    cursor = _cursor(page)
    while True:
        row, column = themes[place], place - sets[themes[place]][0]
        cursor.x, cursor.y = column * page.style.cell, row * page.style.row_height
        with open(drive.PUZZLES_FILE, "rb") as file:
            within = puzzle_tables.Referee(file, place).within
        text = translate("puzzles.note") % (column + 1, within)
        note.set(text + glyphs(" ✓") if solved[place] else text, GOLD)
        if TOUCH:
            grids.offer_puzzles(page, _MARKS_COLUMN, sets, place)
        button = console.wait_for_press(FORM_BUTTONS)
        if TOUCH and button >= PICK:
            place = button - PICK
        if button in (A, B):
            return go("puzzle", ids[place]) if button == A else go("title")
        if button in (UP, DOWN):
            places = sets[(row + step_of(button)) % len(sets)]
            place = places[min(column, len(places) - 1)]
        else:
            place = (place + step_of(button)) % len(ids)


def _cursor(page: Page) -> Group:
    """A frame round the first mark."""
    style, group = page.style, Group()
    x = page.left + _MARKS_COLUMN * style.cell
    frame = Area(page.console, group, 0, 0, 0).frame
    frame(x - 1, page.top - 1, style.cell + 1, style.font.height + 1, GOLD)
    page.group.append(group)
    return group
