"""The house rules of one game: whatever it does differently from the rule book.

Positions, saves and links carry the whole value. docs/extending.md shows how to add a rule.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

LATEST_DAWN: Final = 250
_EVERY_ALIEN: Final = 0b111111


class HouseRules:
    """Many positions share one, so it is never changed. By default, the book's rules."""

    def __init__(self, dash: bool = False, dawn: int = 0, resting: int = 0) -> None:
        self.dash = dash  # arriving on aliens is no capture in itself
        self.dawn = dawn  # the game has so many turns; 0 for no limit
        self.resting = resting  # a bit for each colour that never leaves the UFO

    def pack(self) -> bytes:
        """A byte for each rule. Trailing zeros are left off, so a new rule changes no old game."""
        return bytes((self.dash, self.dawn, self.resting)).rstrip(b"\0")

    @classmethod
    def unpack(cls, packed: bytes) -> HouseRules:
        values = packed + bytes(8)
        dawn, resting = min(values[1], LATEST_DAWN), values[2] & _EVERY_ALIEN
        house_rules = cls(values[0] == 1, dawn, resting)
        if house_rules.pack() != packed:
            raise ValueError("the game has a house rule from a newer release")
        return house_rules

    def but(self, **changes: int) -> HouseRules:
        """A copy in which these rules differ."""
        changed = HouseRules.unpack(self.pack())
        for rule, value in changes.items():
            setattr(changed, rule, value)
        return changed

    def active_aliens(self, count: int) -> list[int]:
        """Of a game's `count` colours, those that do not rest."""
        return [alien for alien in range(count) if not self.resting >> alien & 1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRules) and self.pack() == other.pack()


BOOK_RULES = HouseRules()
