"""The list of lessons, under the rules in words, and what follows the last lesson."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import glyphs, table, text_id
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log
from fuss_firmware.saves.progress import is_done, mark_done
from fuss_firmware.ui.dialogs import ask
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_LESSONS: Final = table("lessons")
_AFTERWARDS = (
    (text_id("lessons.answer_tour"), go("tour")),
    (text_id("lessons.answer_solo"), go("new_game", 1, True)),
    (text_id("lessons.answer_two"), go("new_game", 2, True)),
    (text_id("lessons.answer_no"), go("title")),
)


def show(console: Console, number: int = 0, after_one: bool = False) -> Route:
    """`after_one` comes from an old save's resume point: the lesson before has just been done."""
    if after_one:
        mark_done(console.store, log.LESSONS, _LESSONS[number - 1][2])
    titles = [translate(title) for title, _, _ in _LESSONS]
    bits = console.store.contents.fact(log.LESSONS)
    done = [is_done(bits, lesson[2]) for lesson in _LESSONS]
    if number >= len(titles) and not all(done):
        number = done.index(False)
    if number >= len(titles):
        answers = [translate(answer) for answer, _ in _AFTERWARDS]
        answer = ask(console, translate("lessons.done_heading"), translate("lessons.done"), answers)
        return go("title") if answer is None else _AFTERWARDS[answer][1]
    marks = [glyphs("✓") if is_finished else b"" for is_finished in done]
    hints = [translate("hint.choose"), translate("hint.ok"), translate("hint.back")]
    page = Page(console, translate("title.lessons"), hints, skyline=False)
    labels = [translate("pause.how_to_play")] + titles
    chosen = Menu(page, labels, number + 1, values=[b""] + marks, value_width=1).choose()
    if chosen == 0:
        return go("how_to_play")
    return go("title") if chosen is None else go("lesson", chosen - 1)
