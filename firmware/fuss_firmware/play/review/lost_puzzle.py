"""Why an attempt at a puzzle cannot win any more: the best that is left, played to its end."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.assets.texts import translate
from fuss_firmware.play.review.playback import Playback
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.assets.puzzle_tables import Line
    from fuss_firmware.play.stage import Stage


def show_trap(stage: Stage, verdict: bytes, position: Position, line: Line) -> None:
    pages = Playback(stage)
    pages.tell(verdict, ALERT)
    pages.show(position, translate("puzzles.best_try"))
    for action, passed, roll in line:
        after = position.after(action, passed)
        if odds.fatal_faces(after):
            pages.show(position, translate("puzzles.trapped"), ALERT)
            pages.point_out(stage.name_action(action), position, action, passed, with_risk=True)
        is_rolled = after.outcome == rules.PLAYING
        if is_rolled:
            after.wake(roll, odds.endings(after)[0][0] if roll == rules.ALL else ())
        pages.play_turn(position, action, passed, roll if is_rolled else None, after)
        position = after


def show_too_slow(stage: Stage, position: Position, line: Line) -> None:
    pages = Playback(stage)
    pages.tell(translate("puzzles.too_slow"), ALERT)
    if not line:
        return
    position = position.copy()
    position.aliens = [position.board.ufo] * len(position.aliens)
    pages.show(position, translate("puzzles.left_alone"))
    for played, (action, _, _) in enumerate(line, 1):
        pages.act(position, action, None)
        position, left = position.after(action), len(line) - played
        position.wake(rules.NONE)
        words = (
            translate("puzzles.turns_left") % left if left else translate("puzzles.still_asleep")
        )
        pages.show(position, words, ALERT)
