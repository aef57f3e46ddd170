"""The question on a roll of `all`: which aliens step first."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, TOUCH
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.runtime import memory
from fuss_firmware.ui.line import icons, player_name
from fuss_firmware.ui.style import ALERT, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.odds import Ending
    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

if TOUCH:
    from fuss_firmware.touch import spaces

_CONFIRM: Final = "fuss_firmware.play.prompts.confirm"


def ask_order(stage: Stage, acted: Position, endings: list[Ending]) -> list[int] | None:
    """Show where each order leaves the aliens, starting with a safe one. None for B."""
    at = 0
    while True:
        order, after = endings[at]
        fatal = after.outcome == rules.CAUGHT
        stage.view.show(after)
        number = at + 1, len(endings)
        leads = [] if TINY else [translate("play.who_first") % number]
        leads += [translate("play.order") % number, b"%d/%d " % number]
        text = stage.hud.first_that_fits([lead + icons(order) for lead in leads])
        if after.capture and len(acted.players) == 2:
            text = translate("play.order_catches") % player_name(after.capture[0])
        elif fatal:
            text = translate("play.fatal_order")
        hints = [translate("hint.order"), translate("hint.ok"), translate("hint.menu")]
        stage.hud.status(text, ALERT if fatal else GOOD, hints)
        if TOUCH:
            spaces.offer_next_order(stage)
        button = stage.console.wait_for_press(FORM_BUTTONS)
        if button == A and fatal and not memory.load_in_play(_CONFIRM).confirm_capture(stage, A):
            at = 0
        elif button in (A, B):
            stage.view.show(acted)
            return order if button == A else None
        else:
            at = (at + step_of(button)) % len(endings)
