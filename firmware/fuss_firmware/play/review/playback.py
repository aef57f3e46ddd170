"""Turns played out on the map a press at a time, for a review or a puzzle's refutation."""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.assets.texts import translate
from fuss_firmware.buttons import A, B
from fuss_firmware.game import capture_causes
from fuss_firmware.ui.style import ALERT, GOLD, GOOD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage

_WALK_MS: Final = 450


class Playback:
    """Once B has skipped it, it shows nothing more."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.is_skipped = False

    def tell(self, words: bytes, ink: int = PLAIN) -> None:
        stage = self._stage
        if not self.is_skipped:
            stage.hud.status(words, ink, [translate("hint.next"), translate("hint.skip")])
            self.is_skipped = stage.console.wait_for_press((A, B)) == B

    def show(self, position: Position, words: bytes, ink: int = PLAIN) -> None:
        if not self.is_skipped:
            self._stage.show(position)
            self.tell(words, ink)

    def point_out(
        self, words: bytes, before: Position, action: int, passed: int | None, with_risk: bool
    ) -> None:
        if not self.is_skipped:
            stage, acted = self._stage, before.after(action, passed)
            fatal = odds.fatal_faces(acted) if with_risk else None
            stage.show(before)
            stage.point_at(action & rules.SPACE, bool(fatal))
            text = stage.describe(words, acted, fatal, passed is not None, passed)
            self.tell(text, ALERT if fatal else GOOD)

    def act(self, before: Position, action: int, passed: int | None) -> None:
        if not self.is_skipped:
            stage = self._stage
            stage.show(before)
            stage.hud.status(stage.name_action(action), GOOD, ())
            stage.show_action(before, action, before.after(action, passed))

    def play_turn(
        self, before: Position, action: int, passed: int | None, roll: int | None, after: Position
    ) -> None:
        """With no `roll`, the action itself was the end."""
        stage = self._stage
        self.act(before, action, passed)
        if roll is not None and not self.is_skipped:
            acted = before.after(action, passed)
            stage.announce_roll(acted, roll)
            stage.view.walk(acted, after, stage.console.frames(_WALK_MS), 0)
            self.tell(stage.name_roll(roll), GOLD)
        self.explain_capture(after)

    def explain_capture(self, position: Position) -> None:
        stage, capture = self._stage, position.capture
        if capture and not self.is_skipped:
            stage.show(position)
            stage.point_at(position.players[capture[0]], is_risky=True)
            self.tell(translate("play.caught"), ALERT)
            cause = capture_causes.cause_of(position, *capture)
            self.tell(translate(capture_causes.SHORT_TEXTS[cause]), ALERT)
