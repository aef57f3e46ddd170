"""All that makes two games the same, and the score that a friend has reached in it."""

from __future__ import annotations

import struct

import browser

from fuss_engine.house_rules import HouseRules
from fuss_engine.rules import DEFAULT_PANIC
from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.estates import Estate
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.drive import estate_of
from fuss_firmware.game.replay import restored
from fuss_firmware.game.state import SNAPSHOT
from fuss_firmware.saves import log
from fuss_firmware.saves.scores import NIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.board_list import BoardSummary
    from fuss_firmware.game.state import Game
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.saves.contents import Contents

_LAYOUT: Final = "<3sHBBBB6s"  # the fields in their order; the packed house rules follow
_ACCEPTED: Final = "challenge"  # its name in the browser's storage
_USUAL_TEAMS: Final = b"\0\0\0\1\1\1"


class Challenge:
    def __init__(self, board_id: bytes, night: int) -> None:
        """With `night` 0, any night. An estate ignores the set-up and the house rules here."""
        self.board_id, self.night = board_id, night
        self.score: int | None = None
        self.hinted = False
        self.first, self.panic, self.chasing = 0, DEFAULT_PANIC, _USUAL_TEAMS  # for two players
        self.house_rules = HouseRules()

    @classmethod
    def of_game(cls, game: Game, contents: Contents) -> Challenge:
        """The game in the save, from its start. An old release's seed may be no night."""
        challenge = cls(game.board_id, game.seed if game.seed < NIGHTS else 0)
        if not estate_of(game.board_id):
            challenge.house_rules, setup = game.position.house_rules, contents.fact(log.DUO_SETUP)
            if setup and len(game.position.players) == 2:
                challenge.first, challenge.panic, challenge.chasing = setup[0], setup[1], setup[2:8]
        return challenge

    @classmethod
    def unpack(cls, packed: bytes) -> Challenge:
        board_id, night, score, hinted, first, panic, chasing = struct.unpack_from(_LAYOUT, packed)
        challenge = cls(board_id, night)
        challenge.score, challenge.hinted = None if score == NOTHING else score, bool(hinted)
        challenge.first, challenge.panic, challenge.chasing = first, panic, chasing
        challenge.house_rules = HouseRules.unpack(packed[struct.calcsize(_LAYOUT) :])
        return challenge

    def pack(self) -> bytes:
        score = NOTHING if self.score is None else self.score
        fields = self.night, score, self.hinted, self.first, self.panic, self.chasing
        return struct.pack(_LAYOUT, self.board_id, *fields) + self.house_rules.pack()

    def duo_setup(self) -> bytes:
        return bytes((self.first, self.panic)) + self.chasing

    def board(self) -> BoardSummary:
        if number := estate_of(self.board_id):
            return Estate(number)
        return next(board for board in list_boards() if board.id == self.board_id)

    def teams(self) -> list[list[int]]:
        """For each player, the aliens that are up and after them."""
        board = self.board()
        chasing = self.chasing if board.players == 2 else bytes(4)
        active = (board.house_rules or self.house_rules).active_aliens(len(chasing))
        return [
            [alien for alien in active if chasing[alien] == player]
            for player in range(board.players)
        ]

    def is_playable(self) -> bool:
        """Whether the game has every alien that is to rest, and each player is left a chaser."""
        teams = self.teams()
        return all(teams) and self.house_rules.resting >> 2 + 2 * len(teams) == 0

    def is_same_game(self, other: Challenge) -> bool:
        return self.night > 0 and self._game() == other._game()

    def is_night_of(self, snapshot: bytes) -> bool:
        return struct.unpack_from(SNAPSHOT, snapshot)[:2] == (self.board_id, self.night)

    def _game(self) -> tuple[bytes, int, bytes, bytes]:
        return self.board_id, self.night, self.duo_setup(), self.house_rules.pack()


def accept(challenge: Challenge) -> None:
    """Keep it for the end of its game: in the browser, since the save also goes to handhelds."""
    browser.remember(_ACCEPTED, challenge.pack())


def accepted() -> Challenge | None:
    packed = browser.recall(_ACCEPTED)
    try:
        return Challenge.unpack(packed) if packed else None
    except ValueError:  # it is damaged, or from a later release
        return None


def rules_of_accepted(console: Console, snapshot: bytes) -> HouseRules | None:
    """If this is its game. With the player's own rules, another try would not be the friend's."""
    theirs = accepted()
    if not (theirs and theirs.is_night_of(snapshot)):
        return None
    game = restored(snapshot, console.boards.open(theirs.board_id).board)
    is_theirs = theirs.is_same_game(Challenge.of_game(game, console.store.contents))
    return theirs.house_rules if is_theirs else None
