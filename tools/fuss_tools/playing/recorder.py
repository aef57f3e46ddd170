"""Turns what the firmware stores into a game record."""

from collections.abc import Sequence

from fuss_engine.rules import PLAYING
from fuss_firmware.game.replay import replay, restored
from fuss_firmware.game.state import TO_ACT, Game
from fuss_firmware.saves.contents import ID_SIZE, Contents
from fuss_tools.boards.plan import Plan
from fuss_tools.records.record import Record, Turn


class Recorder:
    """Show it the sector after every write. `record` is the latest game, to its last whole turn."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.record: Record | None = None
        self._plans = {plan.identity: plan for plan in reversed(plans)}
        self._game: tuple[bytes, int] | None = None
        self.turns_before = 0  # played before `record` starts
        self._latest = Turn(0)
        self._seen: tuple[bytes | None, int] = (None, 0)

    def watch(self, sector: bytes) -> None:
        contents = Contents(sector)
        snapshot, moves = contents.snapshot, contents.moves
        plan = self._plans.get(snapshot[:ID_SIZE]) if snapshot else None
        start = self._seen[1] + 1 if snapshot == self._seen[0] and moves else 0
        self._seen = snapshot, len(moves)
        for count in range(start, len(moves) + 1):
            if snapshot and plan:
                game = restored(snapshot, plan.board)
                replay(game, moves[:count])
                self._note(plan, game)

    def _note(self, plan: Plan, game: Game) -> None:
        same_game = self._game == (game.board_id, game.seed) and game.turns > 0
        if self.record is None or not same_game:
            if game.phase == TO_ACT:  # a record cannot begin in the middle of a turn
                self._game, self.turns_before = (game.board_id, game.seed), game.turns
                self.record = Record(plan, game.position.copy())
            return
        if game.before:
            self._latest = Turn(game.action)
        if game.passed is not None:
            self._latest = Turn(self._latest.action, game.passed)
        over = game.position.outcome != PLAYING
        if (game.rolled is not None or over) and game.turns > self.turns_before:
            turn = Turn(self._latest.action, self._latest.passed, game.rolled, tuple(game.order))
            self.record.turns[game.turns - self.turns_before - 1 :] = [turn]
