"""What the clock adds to a turn: the omens of dawn, and the news that it is too late."""

from __future__ import annotations

from fuss_firmware.assets.formats import LAST_TURNS
from fuss_firmware.assets.texts import translate
from fuss_firmware.buttons import B
from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.game.state import Game
    from fuss_firmware.play.stage import Stage

_ROUTE: Final = "fuss_engine.route"  # never held here, or a tip or the search would load it twice


class Race:
    def __init__(self, stage: Stage, game: Game) -> None:
        self._stage, self._game = stage, game
        self.is_too_late = False

    def before_turn(self) -> int:
        """B to play on, or else the player's answer to `confirm.offer_another_try`."""
        position = self._game.position
        left = position.turns_left()
        if left <= LAST_TURNS:
            self._stage.console.sound.play((1600 - 80 * left, 0, 1400 - 80 * left))
        if self.is_too_late or memory.load(_ROUTE).turns_to_win(position, position.mover) <= left:
            return B
        self.is_too_late = memory.load_in_play("fuss_engine.too_late").is_too_late(position)
        if not self.is_too_late:
            return B
        confirm = memory.load_in_play("fuss_firmware.play.prompts.confirm")
        return int(confirm.offer_another_try(self._stage, bool(self._game.past)))

    def news(self) -> bytes:
        left = self._game.position.turns_left()
        if self.is_too_late:
            return translate("play.too_late")
        has_omen = left <= LAST_TURNS and (left % 2 == 0 or left == 1)
        return translate("drama.omens").split(b"\t")[left // 2] if has_omen else b""
