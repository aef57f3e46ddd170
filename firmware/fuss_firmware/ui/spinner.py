"""Letters or digits to spin, one wheel for each."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.built import TOUCH, glyphs
from fuss_firmware.buttons import DIRECTIONS, FORM_BUTTONS, LEFT, RIGHT, A, B, step_of
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.ui.page import Page

if TOUCH:
    from fuss_firmware.touch.keyboard import Keyboard


def spin(page: Page, row: int, alphabet: bytes, start: bytes) -> bytes | None:
    """Let the player set each letter of `start`. None if they go back from the first."""
    style, count = page.style, len(start)
    wheels = [max(0, alphabet.find(start[at : at + 1])) for at in range(count)]
    x = (style.width - (4 * count - 2) * style.cell) // 2
    large = Group(scale=2, x=x, y=page.top + row * style.row_height)
    page.group.append(large)
    letters = [Line(style, large, 2 * at * style.cell, 0, 1) for at in range(count)]
    marks = [Line(style, large, 2 * at * style.cell, style.font.height, 1) for at in range(count)]
    mark, at = glyphs("↕"), 0
    if TOUCH:
        keyboard = Keyboard(page, large, alphabet, wheels)
    while True:
        word = bytes(alphabet[wheel] for wheel in wheels)
        for index in range(count):
            letters[index].set(word[index : index + 1], GOLD if index == at else PLAIN)
            marks[index].set(mark if index == at else b"", DIM)
        if TOUCH:
            button, at = keyboard.wait_for_press(wheels, at)
        else:
            button = page.console.wait_for_press(FORM_BUTTONS, repeat=True)
        if button in (A, RIGHT):
            if button == A and at == count - 1:
                return word
            at = min(at + 1, count - 1)
        elif button in (B, LEFT):
            if button == B and at == 0:
                return None
            at = max(at - 1, 0)
        else:  # up is the next letter
            step = -step_of(button) if button in DIRECTIONS else step_of(button)
            wheels[at] = (wheels[at] + step) % len(alphabet)
