"""The rules and the controls, a page at a time."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, table, text_id
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.button_help import draw_legend, for_these_buttons
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_PAGES: Final = table("help_pages")


def show(console: Console, paused: bool = False) -> Route:
    index = 0
    while index < len(_PAGES):
        _draw(console, index)
        button = console.wait_for_press(FORM_BUTTONS)
        if button == B:
            break
        index = max(0, index + (1 if button == A else step_of(button)))
    return go("game") if paused else go("lessons")


def _draw(console: Console, index: int) -> None:
    heading, body = _PAGES[index]
    hints = [translate("hint.next"), translate("hint.back"), b"%d/%d" % (index + 1, len(_PAGES))]
    page = Page(console, translate(heading), hints, use_label=True)
    page.write(0 if TINY else 1, translate(for_these_buttons(console, body)))
    if body == text_id("help.buttons"):
        draw_legend(page, 1)
