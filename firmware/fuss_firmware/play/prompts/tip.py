"""A tip: asking whichever coach the settings name, and putting its advice into words."""

from __future__ import annotations

from fuss_engine.coach import reasons
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import setting, text_ids
from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.coach.tips import Advice
    from fuss_firmware.game.state import Game
    from fuss_firmware.play.mode import Tip
    from fuss_firmware.runtime.console import Console

_REASONS: Final = text_ids(
    "reason",
    "wakes_house builds_shelter heads_for_house takes_shelter gets_away lures_aliens least_risk"
    " scores changes_plan",
)


def ask_coach(console: Console, game: Game, followed: Advice | None) -> Advice | None:
    """None if a button is pressed meanwhile."""
    is_for_points = console.settings[setting("tips")]
    if is_for_points:  # what is hardest to compile comes first, while there is most room
        network = "hunter_solo" if len(game.position.players) == 1 else "hunter_duo"
        memory.load("fuss_engine.coach.weights." + network)
    from fuss_engine.coach.tips import tip

    if is_for_points:
        coach = memory.load_coach("fuss_engine.coach.hunter").Hunter
    else:
        coach = memory.load_coach("fuss_engine.coach.win_coach").WinCoach
    return tip(coach, game.position, game.turns, lambda: console.buttons.poll() is None, followed)


def in_words(advice: Advice) -> Tip:
    action, passed, reason, target = advice
    if reason == reasons.WINS:
        return action, passed, b"", None
    words = translate(_REASONS[reason - reasons.WAKES_HOUSE])
    return action, passed, words, target if reason == reasons.HEADS_FOR_HOUSE else None
