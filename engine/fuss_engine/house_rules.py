"""The house rules of one game: whatever it does differently from the rule book.

Positions, saves and links carry the whole value. docs/extending.md shows how to add a rule.
"""

from __future__ import annotations


class HouseRules:
    """Many positions share one, so it is never changed. By default, the book's rules."""

    def __init__(self, dash: bool = False) -> None:
        self.dash = dash  # arriving on aliens is no capture in itself

    def pack(self) -> bytes:
        """A byte for each rule. Trailing zeros are left off, so a new rule changes no old game."""
        return bytes((self.dash,)).rstrip(b"\0")

    @classmethod
    def unpack(cls, packed: bytes) -> HouseRules:
        house_rules = cls(dash=packed[:1] == b"\1")
        if house_rules.pack() != packed:
            raise ValueError("the game has a house rule from a newer release")
        return house_rules

    def but(self, **changes: bool) -> HouseRules:
        """A copy in which these rules differ."""
        changed = HouseRules.unpack(self.pack())
        for rule, value in changes.items():
            setattr(changed, rule, value)
        return changed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRules) and self.pack() == other.pack()


BOOK_RULES = HouseRules()
