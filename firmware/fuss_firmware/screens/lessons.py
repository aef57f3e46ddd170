"""The list of lessons, and what follows the last."""

from __future__ import annotations

from fuss_firmware.built import LESSONS, glyphs, go, text
from fuss_firmware.saves import log
from fuss_firmware.saves.progress import is_done
from fuss_firmware.ui.dialogs import ask, list_page
from fuss_firmware.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.runtime.console import Console

_LESSONS = LESSONS
_AFTERWARDS = (
    (text("lessons.answer_solo"), go("new_game", 1, True)),
    (text("lessons.answer_two"), go("new_game", 2, True)),
    (text("lessons.answer_no"), go("title")),
)


def show(console: Console, number: int = 0) -> Next:
    say, titles = console.say, [console.say(title) for title, _, _ in _LESSONS]
    bits = console.store.contents.fact(log.LESSONS)
    done = [is_done(bits, lesson[2]) for lesson in _LESSONS]
    if number >= len(titles) and not all(done):
        number = done.index(False)
    if number >= len(titles):
        answers = [say(answer) for answer, _ in _AFTERWARDS]
        answer = ask(console, say("lessons.done_heading"), say("lessons.done"), answers)
        return go("title") if answer is None else _AFTERWARDS[answer][1]
    marks = [glyphs("✓") if is_finished else b"" for is_finished in done]
    page = list_page(console, say("lessons.heading"))
    chosen = Menu(page, titles, number, values=marks, value_width=1).choose()
    return go("title") if chosen is None else go("lesson", chosen)
