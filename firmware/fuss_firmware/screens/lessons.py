"""Lessons: tiny boards, scripted rolls, and a caption that says what to try."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware import drive
from fuss_firmware.hardware.buttons import A, B
from fuss_firmware.play.aim import BACK, TIP, Aim
from fuss_firmware.play.prompts import ask_pass
from fuss_firmware.play.stage import Stage
from fuss_firmware.saves.replay import restored
from fuss_firmware.ui.dialogs import ask, list_page
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import WIDEST_TEXT, Area
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console

CAPTION_ROWS = 3
NOTHING = 255  # a step's action, pass or roll, where it has none


def lessons(console: Console) -> int:
    """Returns how many players want a short game afterwards, or 0."""
    say, index = console.texts("lessons"), 0
    titles = []
    with open("fuss/lessons.bin", "rb") as file:
        while title := drive.translated(file, console.language):
            titles.append(title)
    while index < len(titles):
        choice = _pick(console, say, titles, index)
        if choice is None:
            return 0
        index = choice + _teach(console, say, choice)
    answer = ask(console, say("done_heading"), say("done"), say.all("done_answers"))
    return 0 if answer is None else (1, 2, 0)[answer]


def _pick(console: Console, say: drive.Texts, titles: list[bytes], index: int) -> int | None:
    page = list_page(console, say("heading"))
    page.decorate()
    return Menu(page, titles, index).choose()


def _teach(console: Console, say: drive.Texts, index: int) -> bool:
    """True if the player saw the lesson through."""
    board = drive.BoardFile("fuss/lessons/%d.bin" % index, console.language)
    steps = []
    with open("fuss/lessons/%d-steps.bin" % index, "rb") as file:
        position = restored(drive.chunk(file), board.board).position
        while turn := drive.chunk(file):
            steps.append((turn, drive.translated(file, console.language)))
    stage, style = Stage(console, board, position), console.style
    top = stage.view.bottom + (0 if style.mono else 6)
    area = Area(console, stage.group, top, CAPTION_ROWS, min(style.columns, WIDEST_TEXT))
    caption = [area.line(row, 0, area.columns) for row in range(CAPTION_ROWS)]
    for (action, passed, roll), text in steps:
        for line, words in zip(caption, text.split(b"\n") + [b""] * CAPTION_ROWS):
            line.set(words, GOLD)
        if action == NOTHING:
            stage.hud.status(b"", hints=[console.say("next"), console.say("back")])
            if console.press((A, B)) == B:
                return False
        elif not _practise(stage, say, position, action, passed):
            return False
        elif position.outcome == rules.PLAYING:
            stage.show_roll(position, roll)
            before = position.copy()
            position.wake(roll)
            stage.show_steps(before, position)
        if action != NOTHING and position.outcome != rules.PLAYING:
            stage.show_outcome(position)
    return True


def _practise(
    stage: Stage, say: drive.Texts, position: rules.Position, action: int, passed: int
) -> bool:
    """Wait for the action and the pass that the step is about. False if the player leaves."""
    alien = None if passed == NOTHING else passed
    remark = b""
    while True:
        aim = Aim(stage, position)
        aim.rest(remark)
        while (answer := aim.choose()) == TIP:
            aim.suggest(action, alien, say("like_this"))
        if answer == BACK:
            return False
        if (aim.action, aim.then_pass) == (action, alien is not None):
            break
        remark = say("not_that")
    before = position.copy()
    position.act(action)
    stage.show_action(before, action, position)
    if alien is not None:
        while (picked := ask_pass(stage, position, alien)) != alien:
            if picked is None:
                return False
        position.hand_over(alien)
    return True
