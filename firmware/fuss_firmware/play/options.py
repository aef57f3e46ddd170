"""What the buttons can do in this turn, and the hints that say so."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.buttons import DIRECTIONS, INFO, A, B, X, Y

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.play.stage import Stage


class Options:
    """Where a method takes what is `aimed`, that is an action or NOTHING."""

    def __init__(self, stage: Stage, position: Position) -> None:
        self._stage, self._is_duo = stage, len(position.players) == 2
        self.here, legal = position.players[position.mover], position.legal_actions()
        self.jumps = [action for action in legal if action & rules.KIND == rules.JUMP]
        self.jumps.sort(key=lambda jump: stage.file.centre(jump & rules.SPACE))
        self.can_alarm = rules.ALARM + self.here in legal
        self.can_pass = position.can_pass()

    def x_means_pass(self, aimed: int) -> bool:
        """X aims a jump. But once one of two players has aimed, it stands for a pass."""
        return self._is_duo and aimed != NOTHING

    def picks_house(self, aimed: int) -> bool:
        """Whether the directions pick among houses, in place of streets."""
        return aimed in self.jumps and len(self.jumps) > 1

    def hints(self, aimed: int, then_pass: bool) -> list[bytes]:
        has = self._stage.console.buttons.has
        if aimed != NOTHING:
            pass_hint = translate("hint.drop_pass" if then_pass else "hint.pass")
            hints = (
                (translate("hint.go"), True),
                (translate("hint.target"), self.picks_house(aimed)),
                (pass_hint, self.can_pass and has(X)),
                (translate("hint.look"), has(Y)),
                (translate("hint.cancel"), True),
            )
        else:
            hints = (
                (translate("hint.alarm"), self.can_alarm),
                (translate("hint.jump"), bool(self.jumps) and has(X)),
                (translate("hint.tip"), has(Y)),
                (translate("hint.menu" if has(X) else "hint.more_actions"), True),
                (translate("hint.move"), True),
            )
        return [hint for hint, applies in hints if applies]

    def keys_to_light(self, aimed: int) -> list[int]:
        keys = [B, Y, INFO]
        for way in DIRECTIONS:
            if self.picks_house(aimed) or self._stage.file.exit(self.here, way) != NOTHING:
                keys.append(way)
        if self.can_alarm or aimed != NOTHING:
            keys.append(A)
        x_works = self.can_pass if self.x_means_pass(aimed) else self.jumps
        if x_works:
            keys.append(X)
        return keys
