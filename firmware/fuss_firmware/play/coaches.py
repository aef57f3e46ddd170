"""Which coach advises on a game, and loading it."""

from __future__ import annotations

from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fuss_engine.rules import Position


def weights_for(position: Position, for_points: bool) -> str:
    """Their module, with no clock. It is the hardest to compile, so load it first."""
    hunter = "hunter_solo" if len(position.players) == 1 else "hunter_duo"
    return "fuss_engine.coach.weights." + (hunter if for_points else "win_coach")


def load_coach(position: Position, for_points: bool) -> Any:
    """A subclass of `Evaluator`."""
    if position.house_rules.dawn:
        return memory.load_coach("fuss_firmware.assets.racer").StoredRacer
    if for_points:
        return memory.load_coach("fuss_engine.coach.hunter").Hunter
    return memory.load_coach("fuss_engine.coach.win_coach").WinCoach
