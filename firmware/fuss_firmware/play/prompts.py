"""The two questions in the middle of a turn: which alien to pass, and who steps first."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import tiles
from fuss_firmware.hardware.buttons import A, B, step_of
from fuss_firmware.saves import settings
from fuss_firmware.ui.menu import FORM_BUTTONS
from fuss_firmware.ui.style import ALERT, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.odds import Ending
    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage


def ask_pass(stage: Stage, acted: Position, advised: int | None) -> int | None:
    """The alien to hand over, or None to keep them all."""
    chasers = acted.chasers(acted.mover)
    at = chasers.index(advised) if advised in chasers else 0
    while True:
        alien = chasers[at]
        stage.view.point_at(acted.aliens[alien])
        text, ink = (
            stage.say("pass") % (tiles.icon(alien), tiles.icon(tiles.PLAYER + 1 - acted.mover)),
            PLAIN,
        )
        if stage.console.settings[settings.SHOW_RISK]:
            passed = acted.copy()
            passed.hand_over(alien)
            fatal = odds.fatal_faces(passed)
            text, ink = stage.tell_risk(text, passed, fatal), ALERT if fatal else GOOD
        stage.hud.status(text, ink, stage.say.all("pass_hints"))
        button = stage.console.press(FORM_BUTTONS)
        if button in (A, B):
            stage.view.point_at(None)
            return alien if button == A else None
        at = (at + step_of(button)) % len(chasers)


def ask_order(stage: Stage, acted: Position, endings: list[Ending]) -> list[int] | None:
    """Show where each order leaves the aliens, starting with a safe one. None for B."""
    at, warned = 0, False
    while True:
        order, after = endings[at]
        fatal = after.outcome == rules.CAUGHT
        stage.view.show(after)
        text = stage.say("order") % (at + 1, len(endings)) + tiles.icons(order)
        if fatal:
            text = stage.say.all("fatal_order")[warned]
        stage.hud.status(text, ALERT if fatal else GOOD, stage.say.all("order_hints"))
        button = stage.console.press(FORM_BUTTONS)
        if button == A and fatal and not warned:
            warned = True
        elif button in (A, B):
            stage.view.show(acted)
            return order if button == A else None
        else:
            at, warned = (at + step_of(button)) % len(endings), False
