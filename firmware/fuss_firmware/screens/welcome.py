"""A first start: the language, and the offer of lessons."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import WEB, glyphs, setting, table
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.button_help import draw_legend
from fuss_firmware.ui.dialogs import ask, notice
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route


def show(console: Console) -> Route:
    console.settings.record[setting("language")] = _language(console)
    console.apply_settings()
    if console.store.contents.from_newer_release:
        notice(console, translate("save.newer_heading"), translate("save.newer"))
        return go("title", True)
    console.save_settings()
    answers = [translate("welcome.answer_yes"), translate("welcome.answer_no")]
    if ask(console, translate("welcome.heading"), translate("welcome.offer"), answers) == 0:
        return go("lessons")
    return go("title", True)


def _language(console: Console) -> int:
    page = Page(console, b"FUSS", [glyphs("↕ ⒶOK")], use_label=True)
    page.centre(0, bytes(table("language_prompt")))
    draw_legend(page, 2)
    menu = Menu(page, [translate(name) for name in table("language_names")], row=2)
    if WEB:
        menu.step(console.settings[setting("language")])  # to the browser's
    while menu.choose() is None:
        pass
    return menu.selected
