"""Tonight's game, which is the same for everybody on one calendar date, and the first try at it."""

from __future__ import annotations

import struct

import browser

from fuss_engine.rules import PLAYING
from fuss_firmware.drive import ESTATE_PREFIX
from fuss_firmware.web.challenge import Challenge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.game.state import Game

    Date = tuple[int, int, int]  # the year, the month and the day

# These and `game_of` never change, or a date would get another game.
# The ids of solo estates that take a few minutes.
_ESTATES: Final = (
    5, 7, 9, 11, 12, 14, 15, 17, 18, 20, 21, 22, 24, 25, 27, 28,
    30, 31, 34, 35, 38, 40, 41, 42, 45, 47, 50, 55, 58, 61, 64, 70,
)  # fmt: skip
_ESTATE_STRIDE: Final = 13
_NIGHT_STRIDE: Final = 4099
_NIGHTS: Final = 9999

_FIRST_TRY: Final = "tonight"  # its name in the browser's storage
_LAYOUT: Final = "<HBBBBBHBB"  # the date, whether it is over, and a tally's fields


def game_of(date: Date) -> Challenge:
    year, month, day = date
    number = 31 * (12 * (year - 2000) + month) + day
    estate = _ESTATES[number * _ESTATE_STRIDE % len(_ESTATES)]
    return Challenge(ESTATE_PREFIX + bytes((estate,)), 1 + number * _NIGHT_STRIDE % _NIGHTS)


class Tally:
    """How far a game has got, with nothing that gives a move away."""

    def __init__(self, outcome: int, score: int, turns: int, hinted: int, awake: int) -> None:
        self.outcome, self.score, self.turns = outcome, score, turns
        self.hinted, self.awake = bool(hinted), awake

    @classmethod
    def of_game(cls, game: Game) -> Tally:
        position = game.position
        return cls(
            position.outcome, position.score(), game.turns, game.hinted, position.houses_awake()
        )


class FirstTry:
    def __init__(self, date: Date, tally: Tally, is_over: bool) -> None:
        """One that `is_over` with no outcome was given up."""
        self.date, self.tally, self.is_over = date, tally, is_over

    def matches(self, game: Game) -> bool:
        return is_game_of(self.date, game.board_id, game.seed)

    def store(self) -> None:
        tally = self.tally
        fields = self.is_over, tally.outcome, tally.score, tally.turns, tally.hinted, tally.awake
        browser.remember(_FIRST_TRY, struct.pack(_LAYOUT, *(self.date + fields)))


def is_game_of(date: Date, board_id: bytes, seed: int) -> bool:
    game = game_of(date)
    return (game.board_id, game.night) == (board_id, seed)


def first_try() -> FirstTry | None:
    """The latest, which may be an earlier day's."""
    stored = browser.recall(_FIRST_TRY)
    if len(stored) != struct.calcsize(_LAYOUT):
        return None
    fields = struct.unpack(_LAYOUT, stored)
    return FirstTry(fields[:3], Tally(*fields[4:]), bool(fields[3]))


def update_first_try(game: Game) -> None:
    """Before each turn and at the end. However tonight's game was begun, it is a try."""
    known, today, tally = first_try(), browser.today(), Tally.of_game(game)
    if known and known.matches(game):
        if known.is_over:
            return
        if tally.turns < known.tally.turns:  # it has been started again
            FirstTry(known.date, known.tally, True).store()
        else:
            FirstTry(known.date, tally, tally.outcome != PLAYING).store()
    elif is_game_of(today, game.board_id, game.seed):
        FirstTry(today, tally, tally.outcome != PLAYING).store()
