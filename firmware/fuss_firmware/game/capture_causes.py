"""Which rule caught a player. The end screen says it at length, and the map in one line."""

from __future__ import annotations

from fuss_engine import rules

RAN_INTO, BESIDE, OUTNUMBERED, ASLEEP, IN_THE_STREET = range(5)


def cause_of(position: rules.Position, player: int, how: int) -> int:
    """`player` and `how` are the position's `capture`."""
    space = position.players[player]
    if how != rules.OUTNUMBERED:
        return RAN_INTO if how == rules.RAN_INTO else BESIDE
    if position.level(space) >= rules.AWAKE_LEVEL:
        return OUTNUMBERED
    return ASLEEP if space < len(position.levels) else IN_THE_STREET
