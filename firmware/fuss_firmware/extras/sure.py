"""The question before a certain capture. No habit of the thumb can answer it."""

from __future__ import annotations

from fuss_firmware.built import BUTTON_SYMBOLS
from fuss_firmware.buttons import DIRECTIONS, A, B, Y
from fuss_firmware.layout import NOTHING
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.stage import Stage


def is_sure(stage: Stage, last_press: int) -> bool:
    """The presses that led here do nothing. One other button means yes, and all the rest no."""
    console, say = stage.console, stage.say
    habits = (A, last_press, console.last_direction)
    yes = Y if console.buttons.has(Y) else min(set(DIRECTIONS) - set(habits))
    stage.hud.status(say("play.sure") % BUTTON_SYMBOLS[yes : yes + 1], ALERT, [say("hint.cancel")])
    console.show_for_a_look()
    while True:
        button = console.press(range(NOTHING), glow=(yes, B))
        if button not in habits and (button != yes or console.press_came_after_a_look()):
            return button == yes
