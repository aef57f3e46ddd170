"""The way into the review of a lost game.

It is apart from `modes.game`, so that the coach has the room which that takes.
"""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.buttons import RIGHT, A, B
from fuss_firmware.play.stage import Stage
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import AGAIN, go
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.game.state import Game
    from fuss_firmware.play.review.mistake import Mistake
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_MISTAKE: Final = "fuss_firmware.play.review.mistake"
_LOST_GAME: Final = "fuss_firmware.play.review.lost_game"


def show(console: Console, asks_first: bool = False) -> Route:
    """Of the game that has left its stage on the screen, or else of the last one in the save."""
    memory.make_way_for_review()
    stage, game, mistake = console.stage, console.game, None
    console.stage = None
    if stage is None or game is None:
        console.clear()
        file, game = memory.load("fuss_firmware.game.last_game").reopen(console)
        assert game
        stage = Stage(console, file, game.position)
        memory.wipe_stack()  # or the modules that opened it would stay beside the coach
    button = A
    if asks_first or game.position.house_rules.dawn:
        button, mistake = _show_end(stage, game, asks_first)
    if button == RIGHT:
        return go("initials", AGAIN)
    if button == A:
        if mistake is None:
            stage.show_thinking()
            mistake = memory.load_in_play(_MISTAKE).worst_turn(
                game, lambda: console.buttons.poll() != B
            )
        memory.wipe_stack()  # so that the coach's modules can make way for the pages
        if mistake and (retry := memory.load_in_play(_LOST_GAME).show(stage, game, mistake)):
            return retry  # type: ignore[no-any-return]
    if not game.is_over():
        return go("game")
    return go("ending") if console.store.contents.snapshot else go("title")


def _show_end(stage: Stage, game: Game, is_question: bool) -> tuple[int, Mistake | None]:
    """A for the review or B to skip it. The question after a race also takes RIGHT, to try again.

    The racer is slow, so it looks for the mistake while the player reads. A lets it finish.
    """
    console, position = stage.console, game.position
    is_race = position.house_rules.dawn > 0
    buttons = (A, B, RIGHT) if is_race and is_question else (A, B)
    again = translate("hint.again") if RIGHT in buttons else b""
    hints = [translate("hint.why" if is_question else "hint.next"), again, translate("hint.skip")]
    end = stage.name_outcome(position) if game.is_over() else translate("play.too_late")
    stage.hud.status(end, ALERT, hints)
    console.show_for_a_look()
    pressed: list[int] = []

    def counts(button: int) -> bool:
        """Not a thumb that is still running."""
        return button in buttons and (button != RIGHT or console.press_came_after_a_look())

    def keep_going() -> bool:
        if (button := console.buttons.poll()) is not None and counts(button):
            pressed.append(button)
        return not pressed or pressed[-1] == A

    mistake = None
    if is_race and not console.skipped:  # presses that hurried the ending must die down first
        console.sound.stop()
        mistake = memory.load_in_play(_MISTAKE).worst_turn(game, keep_going)
        memory.keep_only(memory.PLAY)
    console.load_when_idle(memory.MENUS)
    while not pressed:
        if counts(button := console.wait_for_press(buttons)):
            pressed.append(button)
    return pressed[-1], mistake
