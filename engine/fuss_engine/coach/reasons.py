"""Why a tip says what it does. A usual build inlines them all."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

WINS: Final = 0  # the alarm that wakes the last house
WAKES_HOUSE: Final = 1  # an alarm on a house below level 2
BUILDS_SHELTER: Final = 2  # an alarm on a house that is awake already
HEADS_FOR_HOUSE: Final = 3  # nearer to the target, to raise the alarm there
TAKES_SHELTER: Final = 4  # onto level 2 or more, with a chaser close by
GETS_AWAY: Final = 5  # the nearest chaser is further off than before
LURES_ALIENS: Final = 6  # any other move or jump: it draws the chasers on
LEAST_RISK: Final = 7  # every action has a risk, and none has less
SCORES: Final = 8  # an alarm for its point: the hunter's on any level but 1, the racer's from 2
CHANGES_PLAN: Final = 9  # things have moved since the last tip, whose target is given up
