"""Small pages that several screens need."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.built import SMALL
from fuss_firmware.buttons import A, B
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.built import Next
    from fuss_firmware.console import Console

_READING_MS = 1500


def list_page(console: Console, heading: bytes) -> Page:
    say = console.say
    return Page(console, heading, [say("hint.choose"), say("hint.ok"), say("hint.back")])


def notice(console: Console, heading: bytes, text: bytes) -> None:
    Page(console, heading, [console.say("hint.ok")], estate=False).centre(0, text)
    console.press((A, B))


def ask(console: Console, heading: bytes, text: bytes, answers: Sequence[bytes]) -> int | None:
    """The first answer is preselected, so make it the harmless one."""
    page = list_page(console, heading)
    return Menu(page, answers, row=page.centre(0, text) + (not SMALL)).choose()


def restart_to_tidy(console: Console, resume: Next) -> None:
    """Only boot.py can write the copy that makes compaction safe."""
    Page(console, console.say("save.tidy_heading"), ()).centre(0, console.say("save.tidy"))
    start = ticks_ms()
    while ticks_diff(ticks_ms(), start) < _READING_MS:  # BOOTSEL just after a reset is safe mode
        console.refresh()
        console.rest()
    console.store.resume_at(resume)
    console.restart()
