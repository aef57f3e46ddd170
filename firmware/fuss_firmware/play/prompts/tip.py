"""A tip: asking a coach, and putting its advice into words."""

from __future__ import annotations

from fuss_engine import rules
from fuss_engine.coach import reasons
from fuss_engine.coach.evaluation import Interrupted
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import READABLE, setting, text_ids
from fuss_firmware.play import coaches
from fuss_firmware.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.coach.tips import Advice
    from fuss_firmware.game.state import Game
    from fuss_firmware.play.mode import Tip
    from fuss_firmware.runtime.console import Console

_TIPS: Final = "fuss_engine.coach.tips"
_REASONS: Final = text_ids(
    "reason",
    "wakes_house builds_shelter heads_for_house takes_shelter gets_away lures_aliens least_risk"
    " scores changes_plan",
)
_REASONS_TO_JUMP: Final = text_ids(
    "reason_to_jump", "heads_for_house takes_shelter gets_away lures_aliens least_risk changes_plan"
)


def ask_coach(console: Console, game: Game, followed: Advice | None) -> Advice | None:
    """None if a button is pressed meanwhile."""

    def keep_going() -> bool:
        return console.buttons.poll() is None

    position, for_points = game.position, console.settings[setting("tips")] > 0
    memory.drop_extras_below(memory.FREE_FOR_ADVICE)
    if not position.house_rules.dawn:
        memory.load(coaches.weights_for(position, for_points))
    # The tips are hard to compile beside a coach, so they go first, unless the racer needs room.
    if READABLE or not position.house_rules.dawn:
        memory.load(_TIPS)
    coach = coaches.load_coach(position, for_points)
    try:
        options = coach(position, game.turns, keep_going).options()
    except Interrupted:
        return None
    tip = memory.load(_TIPS).tip
    advice: Advice | None = tip(coach, position, game.turns, keep_going, followed, options)
    return advice


def in_words(advice: Advice) -> Tip:
    action, passed, reason, target = advice
    if reason == reasons.WINS:
        return action, passed, b"", None
    if action & rules.KIND != rules.JUMP:
        words = translate(_REASONS[reason - reasons.WAKES_HOUSE])
    elif reason == reasons.CHANGES_PLAN:
        words = translate(_REASONS_TO_JUMP[-1])
    else:
        words = translate(_REASONS_TO_JUMP[reason - reasons.HEADS_FOR_HOUSE])
    return action, passed, words, target if reason == reasons.HEADS_FOR_HOUSE else None
