"""Small pages that several screens need: a notice, a question, and letters to spin."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.hardware.buttons import LEFT, RIGHT, A, B, step_of
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.menu import FORM_BUTTONS, Menu
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from fuss_firmware.console import Console


def list_page(console: Console, heading: bytes) -> Page:
    return Page(console, heading, console.say.all("list_hints"))


def notice(console: Console, heading: bytes, text: bytes) -> None:
    Page(console, heading, [console.say("ok")]).centre(0, text)
    console.press((A, B))


def ask(console: Console, heading: bytes, text: bytes, answers: Sequence[bytes]) -> int | None:
    """The first answer is preselected, so make it the harmless one."""
    page = list_page(console, heading)
    page.decorate()
    row = page.centre(0, text) + (not console.style.mono)
    return Menu(page, answers, row=row).choose()


def spin(
    page: Page, row: int, alphabet: bytes, start: bytes, keep: Callable[[bytes], None] | None = None
) -> bytes | None:
    """Let the player set each letter of `start`. `keep` hears of every letter that they settle."""
    style, count = page.style, len(start)
    wheels = [max(0, alphabet.find(start[at : at + 1])) for at in range(count)]
    x = (style.width - (4 * count - 2) * style.cell) // 2
    large = Group(scale=2, x=x, y=page.top + row * style.pitch)
    page.group.append(large)
    letters = [Line(style, large, 2 * at * style.cell, 0, 1) for at in range(count)]
    marks = [Line(style, large, 2 * at * style.cell, style.font.height, 1) for at in range(count)]
    mark, at = page.console.say("wheel"), 0
    while True:
        word = bytes(alphabet[wheel] for wheel in wheels)
        for index in range(count):
            letters[index].set(word[index : index + 1], GOLD if index == at else PLAIN)
            marks[index].set(mark if index == at else b"", DIM)
        button = page.console.press(FORM_BUTTONS, repeat=True)
        if button in (A, RIGHT):
            if keep:
                keep(word)
            if button == A and at == count - 1:
                return word
            at = min(at + 1, count - 1)
        elif button in (B, LEFT):
            if button == B and at == 0:
                return None
            at = max(at - 1, 0)
        else:
            step = -step_of(button) if button < A else step_of(button)  # up is the next letter
            wheels[at] = (wheels[at] + step) % len(alphabet)
