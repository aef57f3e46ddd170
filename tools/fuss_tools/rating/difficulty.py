"""The difficulty that the menu shows for a board, from the careful bot's win rate on it."""

from fuss_firmware.assets.formats import FAIR, GENTLE, HARD, TOUGH, UNRATED

NAMES = {GENTLE: "gentle", FAIR: "fair", TOUGH: "tough", HARD: "hard"}
_LEAST_WIN_RATE = {GENTLE: 20, FAIR: 8, TOUGH: 4, HARD: 0}


def difficulty(win_rate: int | None) -> int:
    """`win_rate` is in percent."""
    if win_rate is None:
        return UNRATED
    return next(grade for grade, least in _LEAST_WIN_RATE.items() if win_rate >= least)
