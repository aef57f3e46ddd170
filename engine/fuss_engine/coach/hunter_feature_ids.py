"""The numbers of the hunter's features. A usual build inlines them all."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# Each kind of feature owns a run of numbers, which ends where the next kind begins.
HOUSE_REACH: Final = 0  # level by safe steps
HOUSE_CLEARANCE: Final = 35  # level by clearance
SLEEPER: Final = 56  # level by safe steps by clearance
ALARMS_LEFT: Final = 80
LEVEL_COUNT: Final = 90  # how many houses share each level, and so its jumps
HOUSE_COUNT: Final = 110
CHASER_GAP: Final = 114
MY_SITUATION: Final = 119
SOLO_FEATURES: Final = 234
PARTNERS_SITUATION: Final = 237
PARTNER: Final = 355
PANIC: Final = 360
CHASER_COUNT: Final = 365
DUO_FEATURES: Final = 370

# The parts of one player's situation.
THREAT: Final = 0  # ground by the nearest chaser's distance
CHASER: Final = 32  # nearest to fourth nearest, by distance
EXIT: Final = 54  # sheltered or not, by safety
JUMP_SAFETY: Final = 72  # the best, from this level and from the next
ROOM: Final = 92
NEXT_HOUSE: Final = 100  # asleep, in safe steps
NEAREST_HOUSE: Final = 108  # asleep, by the streets
BYSTANDER: Final = 115  # the other player's aliens
