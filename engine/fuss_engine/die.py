"""The die: a roll is a function of the seed and the turn, so there is no state to save."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# Seeds run from 0 to this, the largest integer that needs no heap on the chip.
SEEDS: Final = 0x3FFFFFFF
_HALF: Final = 0x7FFF
_MIXERS: Final = (0x6A09, 0x5BE1, 0x7C6F, 0x4F1B, 0x72B3, 0x510F)


def roll(seed: int, turn: int, sides: int) -> int:
    """A fair number below `sides`: the turn, enciphered with the seed in 15-bit Feistel rounds."""
    left, right = (seed >> 15 ^ turn >> 15) & _HALF, turn & _HALF
    key, next_key = seed & _HALF, seed >> 15 & _HALF
    for mixer in _MIXERS:
        product = ((right + key + mixer) & _HALF) * mixer
        left, right = right, (left ^ product ^ product >> 13) & _HALF
        key, next_key = next_key, key
    return (left << 15 | right) % sides
