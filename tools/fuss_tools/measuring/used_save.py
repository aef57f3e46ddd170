"""The save of a handheld that has been played a lot, which takes the most heap."""

from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.progress import ESTATES_IN_A_PAGE
from fuss_firmware.saves.rewrite import shortest_log
from fuss_firmware.saves.score_entry import Entry
from fuss_tools.boards.files import shipped_boards
from fuss_tools.saves.reading import SAVE_SIZE, save_holding

_PAGES_OF_ESTATES = 6
_WON_ESTATE = b"\2"


def used_sector(
    room: int = SAVE_SIZE, game: Game | None = None, chosen: bytes | None = None
) -> bytes:
    """Full tables, a finished tour, and old moves until only `room` is left."""
    contents = Contents(save_holding(game, chosen))
    for plan in shipped_boards():
        contents.tables[plan.identity] = b"".join(map(_modest_score, range(scores.TABLE_LENGTH)))
    for page in range(_PAGES_OF_ESTATES):  # every estate is won, and nearly any score beats that
        contents.apply(log.ESTATE_BESTS, bytes((page, 0, 0)) + _WON_ESTATE * ESTATES_IN_A_PAGE)
    sector = shortest_log(contents)
    while len(sector) < SAVE_SIZE - room:
        sector += log.move(0, len(sector))
    return sector.ljust(SAVE_SIZE, log.ERASED)


def _modest_score(rank: int) -> bytes:
    entry = Entry()
    entry.turns, entry.night, entry.hinted = 100 + rank, 1234 * (rank % 2), rank % 3 == 0
    return entry.pack()
