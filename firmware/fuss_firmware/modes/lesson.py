"""A lesson: a tiny board, scripted rolls, and a caption that says what to try."""

from __future__ import annotations

import struct

from fuss_firmware import drive
from fuss_firmware.assets.formats import CAPTION_ROWS, LESSON_STEP, NOTHING, WIDEST_TEXT
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, table, text_id
from fuss_firmware.buttons import A, B
from fuss_firmware.play import turns
from fuss_firmware.play.mode import Mode
from fuss_firmware.play.stage import Stage
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.button_help import for_these_buttons
from fuss_firmware.ui.line import icon
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.play.mode import Tip
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route


def show(console: Console, number: int) -> Route:
    return turns.play(Lesson(console, number))


class Lesson(Mode):
    def __init__(self, console: Console, number: int) -> None:
        from fuss_firmware.game.replay import restored

        style = console.style
        _, start, self._id = table("lessons")[number]
        with open(drive.LESSONS_FILE, "rb") as file:
            file.seek(start)
            snapshot, self._steps = drive.read_chunk(file), drive.read_chunk(file)
            board = console.boards.open_at(drive.LESSONS_FILE, file.tell())
        game = restored(snapshot, board.board)
        super().__init__(
            Stage(console, board, game.position, translate("lessons.number") % (number + 1)), game
        )
        top = self.stage.view.bottom + (0 if TINY else 3 if SMALL else 6)
        area = Area(console, self.stage.group, top, CAPTION_ROWS, min(style.columns, WIDEST_TEXT))
        self._caption = [area.line(row, 0, area.columns) for row in range(CAPTION_ROWS)]
        self._number = number

    def before_turn(self) -> Route | None:
        """Go through the captions, up to one that asks for a turn."""
        stage = self.stage
        while self._steps:
            step = struct.unpack_from(LESSON_STEP, self._steps)
            self._action, passed, self._roll, caption, aliens, otherwise = step
            self._steps = self._steps[struct.calcsize(LESSON_STEP) :]
            self._passed = None if passed == NOTHING else passed
            if not aliens.startswith(bytes(self.game.position.aliens)):  # by another order on `all`
                caption = otherwise
            lines = translate(for_these_buttons(stage.console, caption)).split(b"\n")
            for line, words in zip(self._caption, lines + [b"", b""]):
                line.set(words, GOLD)
            if self._action != NOTHING:
                return None
            if not self._steps:
                self._mark_done()  # before the last caption says so
            stage.hud.show_totals(self.game.position)
            totals = b" ".join(stage.hud.totals(self.game.position)) if TINY else b""
            stage.hud.status(totals, hints=[translate("hint.next"), translate("hint.menu")])
            while stage.console.wait_for_press((A, B)) == B:
                if leaving := turns.pause(self):
                    return leaving  # type: ignore[no-any-return]
        self._mark_done()
        return go("lessons", self._number + 1)

    def _mark_done(self) -> None:
        progress = memory.load_in_play("fuss_firmware.saves.progress")
        progress.mark_done(self.stage.console.store, log.LESSONS, self._id)

    def objection(self, action: int, then_pass: bool) -> bytes:
        if (action, then_pass) == (self._action, self._passed is not None):
            return b""
        return translate(for_these_buttons(self.stage.console, text_id("lessons.not_that")))

    def objection_to_pass(self, alien: int | None) -> bytes:
        if self._passed is None or alien == self._passed:
            return b""
        return translate("lessons.pass_this") % icon(self._passed)

    def roll(self) -> int:
        return int(self._roll)

    def tip(self) -> Tip:
        return self._action, self._passed, translate("lessons.like_this"), None

    def shows_risk(self) -> bool:
        return self._number > 0  # the second lesson explains it

    def goes_at_once(self) -> bool:
        return False  # the captions count on two presses

    def asks_order(self) -> bool:
        return True

    def menu(self) -> Sequence[tuple[int, Route]]:
        return ((text_id("lessons.leave"), go("lessons", self._number)),)

    def after_game(self) -> Route:
        return self.before_turn() or go("lessons", self._number)
