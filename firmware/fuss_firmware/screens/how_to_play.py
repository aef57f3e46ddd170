"""The rules and the controls, a page at a time."""

from __future__ import annotations

from fuss_firmware.hardware import wiring
from fuss_firmware.hardware.buttons import A, B, step_of
from fuss_firmware.screens.key_legend import draw_legend
from fuss_firmware.ui.menu import FORM_BUTTONS
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console


def how_to_play(console: Console) -> None:
    say = console.texts("how_to_play")
    headings, index = say.all("headings"), 0
    while index < len(headings):
        number = b"%d/%d" % (index + 1, len(headings))
        page = Page(console, headings[index], [console.say("next"), console.say("back"), number])
        page.decorate()
        page.write(0 if console.style.mono else 1, say.all("pages")[index])
        if index == len(headings) - 1 and wiring("KEY_LEGEND"):
            draw_legend(page, 1)
        del page
        button = console.press(FORM_BUTTONS)
        if button == B:
            return
        index = max(0, index + (1 if button == A else step_of(button)))
