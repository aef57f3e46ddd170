"""The rules and the controls, a page at a time."""

from __future__ import annotations

from fuss_firmware.built import BRIEF, HELP_PAGES, go, text
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.ui.key_legend import draw_legend
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import BRIEF, Next
    from fuss_firmware.runtime.console import Console

_PAGES = HELP_PAGES


def show(console: Console, paused: bool = False) -> Next:
    index = 0
    while index < len(_PAGES):
        _draw(console, index)
        button = console.press(FORM_BUTTONS)
        if button == B:
            break
        index = max(0, index + (1 if button == A else step_of(button)))
    return go("game") if paused else go("title")


def _draw(console: Console, index: int) -> None:
    say, (heading, body) = console.say, _PAGES[index]
    hints = [say("hint.next"), say("hint.back"), b"%d/%d" % (index + 1, len(_PAGES))]
    page = Page(console, say(heading), hints)
    page.write(0 if BRIEF else 1, say(console.for_these_buttons(body)))
    if body == text("help.buttons"):
        draw_legend(page, 1)
