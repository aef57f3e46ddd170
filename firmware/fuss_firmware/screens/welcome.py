"""A first start: the language, and the offer of lessons."""

from __future__ import annotations

from fuss_firmware.built import LANGUAGE_NAMES, LANGUAGE_PROMPT, glyphs, go, setting
from fuss_firmware.ui.dialogs import ask, notice
from fuss_firmware.ui.key_legend import draw_legend
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.runtime.console import Console


def show(console: Console) -> Next:
    say = console.say
    console.settings.record[setting("language")] = _language(console)
    console.apply_settings()
    if console.store.contents.from_newer_release:
        notice(console, say("save.newer_heading"), say("save.newer"))
        return go("title", True)
    console.save_settings()
    answers = [say("welcome.answer_yes"), say("welcome.answer_no")]
    if ask(console, say("welcome.heading"), say("welcome.offer"), answers) == 0:
        return go("lessons")
    return go("title", True)


def _language(console: Console) -> int:
    page = Page(console, b"FUSS", [glyphs("↕ ⒶOK")])
    page.centre(0, LANGUAGE_PROMPT)
    draw_legend(page, 2)
    menu = Menu(page, [console.say(name) for name in LANGUAGE_NAMES], row=2)
    while menu.choose() is None:
        pass
    return menu.selected
