"""The two questions in the middle of a turn: which alien to pass, and who steps first."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.built import setting
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.ui.icons import icon, icons, player_icon
from fuss_firmware.ui.style import ALERT, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.odds import Ending
    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage


def ask_pass(stage: Stage, acted: Position, advised: int | None) -> int | None:
    """The alien to hand over, or None to keep them all."""
    say, chasers = stage.say, acted.chasers(acted.mover)
    at = chasers.index(advised) if advised in chasers else 0
    while True:
        alien = chasers[at]
        stage.view.point_at(acted.aliens[alien])
        text, ink = say("play.pass") % (icon(alien), player_icon(1 - acted.mover)), PLAIN
        if stage.console.settings[setting("show_risk")]:
            passed = acted.copy()
            passed.hand_over(alien)
            fatal = odds.fatal_faces(passed)
            text, ink = stage.tell_risk(text, passed, fatal), ALERT if fatal else GOOD
        stage.hud.status(text, ink, [say("hint.ok"), say("hint.which"), say("hint.no_pass")])
        button = stage.console.press(FORM_BUTTONS)
        if button in (A, B):
            stage.view.point_at(None)
            return alien if button == A else None
        at = (at + step_of(button)) % len(chasers)


def ask_order(stage: Stage, acted: Position, endings: list[Ending]) -> list[int] | None:
    """Show where each order leaves the aliens, starting with a safe one. None for B."""
    say, at, warned = stage.say, 0, False
    while True:
        order, after = endings[at]
        fatal = after.outcome == rules.CAUGHT
        stage.view.show(after)
        text = say("play.order") % (at + 1, len(endings)) + icons(order)
        if fatal:
            text = say("play.sure" if warned else "play.fatal_order")
        hints = [say("hint.order"), say("hint.ok"), say("hint.menu")]
        stage.hud.status(text, ALERT if fatal else GOOD, hints)
        button = stage.console.press(FORM_BUTTONS)
        if button == A and fatal and not warned:
            warned = True
        elif button in (A, B):
            stage.view.show(acted)
            return order if button == A else None
        else:
            at, warned = (at + step_of(button)) % len(endings), False
