"""The game in the save, if it is played against the clock. `modes.game` hands it over."""

from __future__ import annotations

from fuss_firmware.assets.formats import LAST_TURNS
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, text_id
from fuss_firmware.buttons import LEFT, A
from fuss_firmware.modes.game import StoredGame
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import AGAIN, go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.runtime.routes import Route


class Race(StoredGame):
    _is_too_late = False

    def before_turn(self) -> Route | None:
        from fuss_engine.route import turns_to_win  # not at the top, or a tip would load it twice

        position = self.game.position
        left = position.turns_left()
        if leaving := super().before_turn():
            return leaving
        if left <= LAST_TURNS:
            self.stage.console.sound.play((1600 - 80 * left, 0, 1400 - 80 * left))
        if self._is_too_late or turns_to_win(position, position.mover) <= left:
            return None
        self._is_too_late = memory.load_in_play("fuss_engine.too_late").is_too_late(position)
        if not self._is_too_late:
            return None
        confirm = memory.load_in_play("fuss_firmware.play.prompts.confirm")
        answer = confirm.offer_another_try(self.stage, bool(self.game.past))
        if answer == LEFT:
            return self.to_review(asks_first=False)
        return go("initials", AGAIN) if answer == A else None

    def show_turn(self, hints: Sequence[bytes]) -> None:
        hud, position = self.stage.hud, self.game.position
        left = position.turns_left()
        if self._is_too_late:
            hud.show_turn(position, hints, [translate("play.too_late")])
        elif left <= LAST_TURNS and (left % 2 == 0 or left == 1):
            hud.show_turn(position, hints, [translate("drama.omens").split(b"\t")[left // 2]])
        elif TINY:
            super().show_turn(hints)
        else:  # every spare turn counts, from the first on
            hud.show_turn(position, hints, [hud.goal])

    def menu(self) -> Sequence[tuple[int, Route]]:
        return [(text_id("pause.again"), go("initials", AGAIN))] + list(super().menu())
