"""The question after an action in a game for two: which alien to pass."""

from __future__ import annotations

from fuss_engine import odds
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, TOUCH
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.ui.line import icon
from fuss_firmware.ui.style import ALERT, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.play.mode import Mode

if TOUCH:
    from fuss_firmware.touch import spaces


def _risk(acted: Position, alien: int | None) -> tuple[int, int]:
    if alien is not None:
        acted = acted.copy()
        acted.hand_over(alien)
    return len(odds.fatal_faces(acted)), len(acted.faces())


def safest_pass(acted: Position) -> int | None:
    """None only if every pass is riskier than none. Of equals, the nearest alien."""
    here, ranks = acted.players[acted.mover], []
    for alien in acted.chasers(acted.mover):
        ranks.append((_risk(acted, alien), acted.board.distance(acted.aliens[alien], here), alien))
    (fatal, faces), _, alien = min(ranks)
    return alien if fatal * (faces + 1) <= _risk(acted, None)[0] * faces else None


def ask_pass(mode: Mode, offered: int | None) -> int | None:
    """The alien to hand over, or None to keep them all."""
    stage, acted = mode.stage, mode.game.position
    choices = acted.chasers(acted.mover) + [None]
    at, no = choices.index(offered), translate("hint.no")
    if mode.shows_risk():
        no += b" %d/%d" % _risk(acted, None)
    while True:
        alien = choices[at]
        risk, hints = _risk(acted, alien), [translate("hint.yes"), no, translate("hint.which")]
        if alien is None:
            text, hints = translate("play.no_pass"), [translate("hint.ok"), translate("hint.which")]
            stage.view.point_at(None)
        else:
            text = translate("play.pass_in_short" if TINY else "play.pass") % icon(alien)
            hints = hints[1:] if TINY else hints
            stage.view.point_at_piece(alien, stage.cursor())
        if mode.shows_risk():
            text += (b"%d/%d" if TINY and alien is not None else b" %d/%d") % risk
        stage.hud.status(text, ALERT if risk[0] and mode.shows_risk() else GOOD, hints)
        stage.console.show_for_a_look()
        while True:
            if TOUCH:
                spaces.offer_aliens(stage, choices, at)
            if (button := stage.console.wait_for_press(FORM_BUTTONS)) not in (A, B):
                break
            chosen = alien if button == A else None
            is_known = chosen == offered or not _risk(acted, chosen)[0]
            if is_known or stage.console.press_came_after_a_look():
                stage.view.point_at(None)
                return chosen
        at = (at + step_of(button)) % len(choices)
