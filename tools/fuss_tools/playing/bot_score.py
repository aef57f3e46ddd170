"""The demo's score in somebody's save. It stands in the top ten, and earns nothing."""

from fuss_firmware.saves import log, losses, progress, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.store import MOST_TABLES
from fuss_tools.saves.reading import count_of_games, sector_of

INITIALS = b"BOT"

# BOT in base 40. Its B is digit 37, not 1, by which `scores.by_players` tells it from a player's.
_SIGNATURE = ((37 * 40 + 14) * 40 + 19).to_bytes(2, "little")
_RESULT_SIZE = 3  # the score and the turns, with which an entry begins
_NO_NIGHT = bytes(2)


def why_left_out(save: bytes, board_id: bytes, entry: bytes) -> str:
    """Nothing, if there is a place for it."""
    tables = Contents(save).tables
    if not entry:
        return "it has no points"
    if board_id not in tables and len(tables) >= MOST_TABLES:
        return f"all {MOST_TABLES} score tables are taken"
    if scores.rank(tables.get(board_id, b""), entry) >= scores.TABLE_LENGTH:
        return "it is outside the top ten"
    return ""


def with_bot_score(save: bytes, board_id: bytes, entry: bytes) -> bytes:
    """Not by a SCORE record, which would end the waiting game."""
    before, after = Contents(save), Contents(save)
    signed = entry[:_RESULT_SIZE] + _SIGNATURE + _NO_NIGHT
    after.tables[board_id] = scores.inserted(after.tables.get(board_id, b""), signed)
    # An older save knows these only from its tables, so from the score that is pushed out too.
    lost = losses.losses(before, after)
    if losses.MEDALS in lost:
        after.take(log.BEST_WIN, board_id + bytes((progress.best_win(before, board_id),)))
    if losses.GAMES_PLAYED in lost:
        after.take(log.PLAYED, count_of_games(before))
    return sector_of(after)
