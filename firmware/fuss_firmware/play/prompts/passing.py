"""The two questions in the middle of a turn: which alien to pass, and who steps first."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.built import BRIEF
from fuss_firmware.buttons import FORM_BUTTONS, A, B, step_of
from fuss_firmware.runtime import memory
from fuss_firmware.ui.icons import icon, icons, player_name
from fuss_firmware.ui.style import ALERT, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.odds import Ending
    from fuss_engine.rules import Position
    from fuss_firmware.play.mode import Mode
    from fuss_firmware.play.stage import Stage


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
    stage, acted, say = mode.stage, mode.game.position, mode.stage.say
    choices = acted.chasers(acted.mover) + [None]
    at, no = choices.index(offered), say("hint.no")
    if mode.shows_risk():
        no += b" %d/%d" % _risk(acted, None)
    while True:
        alien = choices[at]
        risk, hints = _risk(acted, alien), [say("hint.yes"), no, say("hint.which")]
        if alien is None:
            text, hints = say("play.no_pass"), [say("hint.ok"), say("hint.which")]
            stage.view.point_at(None)
        else:
            text = say("play.pass_in_short" if BRIEF else "play.pass") % icon(alien)
            hints = hints[1:] if BRIEF else hints
            stage.view.point_at_piece(alien, stage.cursor())
        if mode.shows_risk():
            text += (b"%d/%d" if BRIEF and alien is not None else b" %d/%d") % risk
        stage.hud.status(text, ALERT if risk[0] and mode.shows_risk() else GOOD, hints)
        stage.console.show_for_a_look()
        while (button := stage.console.press(FORM_BUTTONS)) in (A, B):
            chosen = alien if button == A else None
            is_known = chosen == offered or not _risk(acted, chosen)[0]
            if is_known or stage.console.press_came_after_a_look():
                stage.view.point_at(None)
                return chosen
        at = (at + step_of(button)) % len(choices)


def ask_order(stage: Stage, acted: Position, endings: list[Ending]) -> list[int] | None:
    """Show where each order leaves the aliens, starting with a safe one. None for B."""
    say, at = stage.say, 0
    while True:
        order, after = endings[at]
        fatal = after.outcome == rules.CAUGHT
        stage.view.show(after)
        number = at + 1, len(endings)
        leads = [] if BRIEF else [say("play.who_first") % number]
        leads += [say("play.order") % number, b"%d/%d " % number]
        text = stage.hud.first_that_fits([lead + icons(order) for lead in leads])
        if after.capture and len(acted.players) == 2:
            text = say("play.order_catches") % player_name(after.capture[0])
        elif fatal:
            text = say("play.fatal_order")
        hints = [say("hint.order"), say("hint.ok"), say("hint.menu")]
        stage.hud.status(text, ALERT if fatal else GOOD, hints)
        button = stage.console.press(FORM_BUTTONS)
        if (
            button == A
            and fatal
            and not memory.extra("fuss_firmware.play.prompts.confirm").is_sure(stage, A)
        ):
            at = 0
        elif button in (A, B):
            stage.view.show(acted)
            return order if button == A else None
        else:
            at = (at + step_of(button)) % len(endings)
