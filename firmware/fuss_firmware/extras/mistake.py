"""Which of a lost game's last turns cost the most. It shares the heap with the coach."""

from __future__ import annotations

from fuss_firmware import loading
from fuss_firmware.buttons import B
from fuss_firmware.layout import NOTHING
from fuss_firmware.saves.game import PAST_TURN_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.console import Console
    from fuss_firmware.saves.game import Game

    # By how many per cent the chances fell, in which turn, and the better action and pass.
    Mistake = tuple[int, int, int, int | None]


def past_turn(game: Game, turn: int) -> tuple[Position, int, int | None]:
    """The position, the action and the pass. Turn -1 is the last."""
    from fuss_firmware.saves.replay import restored

    stored = game.past[turn * PAST_TURN_SIZE :]
    action, passed = stored[PAST_TURN_SIZE - 2 : PAST_TURN_SIZE]
    position = restored(stored, game.position.board).position
    return position, action, None if passed == NOTHING else passed


def worst_turn(console: Console, game: Game) -> Mistake | None:
    """The latest of equals. None if B has been pressed meanwhile."""
    turns = [past_turn(game, turn) for turn in range(-len(game.past) // PAST_TURN_SIZE, 0)]
    coach = loading.extra("fuss_engine.coach").Coach
    regret, worst = loading.load("fuss_engine.coach_hindsight").regret, None
    while turns:
        position, action, passed = turns.pop(0)
        cost = regret(coach, position, action, passed, lambda: console.buttons.poll() != B)
        if cost is None:
            return None
        if worst is None or cost[0] >= worst[0]:
            worst = cost[0], -1 - len(turns), cost[1], cost[2]
    return worst
