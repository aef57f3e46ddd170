"""The questions before what cannot be taken back: a certain capture, a first tip, a fresh start."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import BUTTON_SYMBOLS
from fuss_firmware.buttons import ANY_BUTTON, DIRECTIONS, RIGHT, A, B, Y
from fuss_firmware.ui.area import Popup
from fuss_firmware.ui.style import ALERT, GOLD, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.play.stage import Stage

_COLUMNS: Final = 22


def confirm_capture(stage: Stage, last_press: int) -> bool:
    """The presses that led here do nothing. One other button means yes, and all the rest no."""
    console = stage.console
    habits = (A, last_press, console.last_direction)
    yes = Y if console.buttons.has(Y) else min(set(DIRECTIONS) - set(habits))
    stage.hud.status(
        translate("play.sure") % BUTTON_SYMBOLS[yes : yes + 1], ALERT, [translate("hint.cancel")]
    )
    console.show_for_a_look()
    while True:
        button = console.wait_for_press(ANY_BUTTON, glow=(yes, B))
        if button not in habits and (button != yes or console.press_came_after_a_look()):
            return button == yes


def confirm_first_tip(stage: Stage) -> bool:
    """Y is also the preview's button, so it must not mark a score by itself."""
    stage.hud.status(translate("tip.question"), GOOD, [translate("hint.yes"), translate("hint.no")])
    popup = Popup(stage.console, stage.group, 2, _COLUMNS)
    popup.centre(popup.centre(0, translate("tip.price_1"), GOLD), translate("tip.price_2"), GOLD)
    answer = stage.console.wait_for_answer()
    popup.close()
    return answer == A


def offer_another_try(stage: Stage, can_review: bool) -> int:
    """As after a loss, A for the review or RIGHT for another try; or B to play on."""
    console, why = stage.console, translate("hint.why") if can_review else b""
    stage.view.point_at(None)
    stage.hud.status(b"", ALERT, [why, translate("hint.again"), translate("hint.play_on")])
    popup = Popup(console, stage.group, 3, _COLUMNS)
    popup.centre(popup.centre(0, translate("play.too_late"), ALERT), translate("play.no_time"))
    answer = console.wait_for_answer((A, B, RIGHT) if can_review else (B, RIGHT), RIGHT)
    popup.close()
    return answer
