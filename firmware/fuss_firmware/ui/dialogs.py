"""Small pages that several screens need."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY
from fuss_firmware.buttons import A, B
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.runtime.console import Console


def list_page(console: Console, heading: bytes) -> Page:
    hints = [translate("hint.choose"), translate("hint.ok"), translate("hint.back")]
    return Page(console, heading, hints)


def notice(console: Console, heading: bytes, text: bytes) -> None:
    Page(console, heading, [translate("hint.ok")], skyline=False).centre(0, text)
    console.wait_for_press((A, B))


def ask(console: Console, heading: bytes, text: bytes, answers: Sequence[bytes]) -> int | None:
    """The first answer is preselected, so make it the harmless one."""
    page = list_page(console, heading)
    return Menu(page, answers, row=page.centre(0, text) + (0 if TINY else 1)).choose()
