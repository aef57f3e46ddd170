"""Which rule caught a player. The end screen says it at length, and the map in one line."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.built import text_ids

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

RAN_INTO: Final = 0
BESIDE: Final = 1
OUTNUMBERED: Final = 2
ASLEEP: Final = 3
IN_THE_STREET: Final = 4
LONG_TEXTS = text_ids("cause", "ran_into beside outnumbered asleep in_the_street")
SHORT_TEXTS = text_ids("cause_in_short", "ran_into beside outnumbered asleep in_the_street")


def cause_of(position: rules.Position, player: int, how: int) -> int:
    """`player` and `how` are the position's `capture`."""
    space = position.players[player]
    if how != rules.OUTNUMBERED:
        return RAN_INTO if how == rules.RAN_INTO else BESIDE
    if position.level(space) >= rules.AWAKE_LEVEL:
        return OUTNUMBERED
    return ASLEEP if space < len(position.levels) else IN_THE_STREET
