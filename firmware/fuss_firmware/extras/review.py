"""After a loss: the turn that cost the most, the better action, and another try from there."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import loading
from fuss_firmware.built import glyphs, go, tile
from fuss_firmware.buttons import RIGHT, A, B
from fuss_firmware.extras.mistake import past_turn
from fuss_firmware.hardware import lights
from fuss_firmware.saves.dealing import PRACTICE
from fuss_firmware.saves.game import PAST_TURN_SIZE
from fuss_firmware.ui.icons import icon
from fuss_firmware.ui.style import ALERT, GOLD, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.extras.mistake import Mistake
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.saves.game import Game

    # Words, their ink, and the action to point at or -1.
    Finding = tuple[bytes, int, int]

_LEAST_MISTAKE = 5  # per cent. The coach's estimates are no finer.


def review(stage: Stage, game: Game, mistake: Mistake) -> Next:
    say, (turn, pages) = stage.say, _findings(stage, game, mistake)
    before = past_turn(game, turn)[0]
    stage.console.load_when_idle(loading.FOR_ENDING)
    stage.console.lights.show(lights.DARK)
    stage.view.show(before)
    stage.hud.show_totals(before)
    for words, ink, action in pages:
        cursor = tile("cursors.risky") if ink == ALERT else tile("cursors.safe")
        stage.view.point_at(None if action < 0 else action & rules.SPACE, cursor)
        stage.hud.status(words, ink, [say("hint.next"), say("hint.skip")])
        if stage.console.press((A, B)) == B:
            return go("ending")
    stage.hud.status(say("review.try_again"), GOLD, [say("hint.yes"), say("hint.no")])
    if stage.console.press((RIGHT, A, B)) != RIGHT:
        return go("ending")
    return go("initials", PRACTICE) + tuple(
        game.past[turn * PAST_TURN_SIZE :][: PAST_TURN_SIZE - 2]
    )


def _findings(stage: Stage, game: Game, mistake: Mistake) -> tuple[int, list[Finding]]:
    """The turn to go back to, and what to say about it."""
    say, (fell, turn, better, better_pass) = stage.say, mistake
    before, action, passed = past_turn(game, -1)
    if game.rolled == rules.ALL and rules.ALL not in odds.fatal_faces(before.after(action, passed)):
        return -1, [(say("review.safer_order"), GOOD, action)]
    if fell >= _LEAST_MISTAKE:
        before, action, passed = past_turn(game, turn)
        when = say("review.last_turn") if turn == -1 else say("review.turns_ago") % -turn
        pages, verdict = [(say("review.fell") % (when, fell), ALERT, action)], say("review.better")
    else:
        least, better, better_pass = _safest(before)
        if least >= _risk(before.after(action, passed)):  # go far back, to give new rolls room
            return -len(game.past) // PAST_TURN_SIZE, [(say("review.no_mistake"), PLAIN, -1)]
        turn, pages, verdict = -1, [], say("review.safer")
    taken = say("review.taken") + _with(passed)
    verdict %= stage.name_action(better) + _with(better_pass)
    return turn, pages + [
        (_with_risk(stage, taken, before.after(action, passed)), ALERT, action),
        (_with_risk(stage, verdict, before.after(better, better_pass)), GOOD, better),
    ]


def _safest(before: rules.Position) -> tuple[int, int, int | None]:
    """The least risk, with its action and pass. Of equals, one with no pass."""
    ranked = []
    for action in before.legal_actions():
        can_pass = before.can_pass() and before.after(action).outcome == rules.PLAYING
        for alien in [-1] + before.chasers(before.mover) * can_pass:
            ranked.append(
                (_risk(before.after(action, None if alien < 0 else alien)), alien, action)
            )
    least, alien, action = min(ranked)
    return least, action, None if alien < 0 else alien


def _risk(acted: rules.Position) -> int:
    """In parts of 420, which every size of deck divides."""
    return 420 * len(odds.fatal_faces(acted)) // len(acted.faces())


def _with_risk(stage: Stage, lead: bytes, acted: rules.Position) -> bytes:
    return stage.tell_risk(lead, acted, odds.fatal_faces(acted))


def _with(passed: int | None) -> bytes:
    return b"" if passed is None else glyphs("◆") + icon(passed)
