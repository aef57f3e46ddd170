"""After a loss: the last turn again, the risk taken, and a safer action if there was one."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.built import glyphs, tile
from fuss_firmware.buttons import A, B
from fuss_firmware.hardware import lights
from fuss_firmware.ui.icons import icon
from fuss_firmware.ui.style import ALERT, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.saves.game import Game


def review(stage: Stage, game: Game, before: Position) -> None:
    say, acted = stage.say, before.after(game.action, game.passed)
    fatal = odds.fatal_faces(acted)

    def goes_on(text: bytes, ink: int, action: int | None, cursor: int) -> bool:
        if action is not None:
            stage.console.lights.show(lights.DARK)
            stage.view.show(before)
            stage.hud.show_totals(before)
            stage.view.point_at(action & rules.SPACE, cursor)
        stage.hud.status(text, ink, [say("hint.next"), say("hint.skip")])
        return stage.console.press((A, B)) == A

    if not goes_on(say("review.offer"), ALERT, None, 0):
        return
    if not goes_on(
        stage.tell_risk(say("review.taken"), acted, fatal),
        ALERT,
        game.action,
        tile("cursors.risky"),
    ):
        return
    stage.show_action(before, game.action, acted)
    if game.rolled is not None:
        stage.show_roll(acted, game.rolled)
        stage.show_steps(acted, game.position)
    stage.show_outcome(game.position)
    safest, passed, least, faces = _safest(before)
    if game.rolled == rules.ALL and rules.ALL not in fatal:
        goes_on(say("review.safer_order"), GOOD, None, 0)
    elif least * len(acted.faces()) < len(fatal) * faces:
        text = say("review.safer") % (stage.name_action(safest) + _with(passed), least, faces)
        goes_on(text, GOOD, safest, tile("cursors.safe"))
    else:
        goes_on(say("review.none_safer"), PLAIN, None, 0)


def _safest(before: Position) -> tuple[int, int | None, int, int]:
    """The action and the pass with the least risk, and that risk. Of equals, one with no pass."""
    ranked = []
    for action in before.legal_actions():
        can_pass = before.can_pass() and before.after(action).outcome == rules.PLAYING
        for alien in [-1] + before.chasers(before.mover) * can_pass:
            acted = before.after(action, None if alien < 0 else alien)
            fatal, faces = len(odds.fatal_faces(acted)), len(acted.faces())
            ranked.append((420 * fatal // faces, alien, action, fatal, faces))
    _, alien, action, fatal, faces = min(ranked)
    return action, None if alien < 0 else alien, fatal, faces


def _with(passed: int | None) -> bytes:
    return b"" if passed is None else glyphs("◆") + icon(passed)
