"""What a change of save would lose. Whatever replaces any part of a save asks here first."""

from __future__ import annotations

import struct

from fuss_firmware.game.state import PASS, SNAPSHOT
from fuss_firmware.saves import log, progress, scores
from fuss_firmware.saves.contents import ID_SIZE, Contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

SCORES: Final = 0
MEDALS: Final = 1
NIGHT_BESTS: Final = 2
PUZZLES: Final = 3
LESSONS: Final = 4
GAMES_PLAYED: Final = 5
WAITING_GAME: Final = 6
INITIALS: Final = 7
SETTINGS: Final = 8
LATER_FACTS: Final = 9
ESTATES: Final = 10

_SCORE_IDENTITY: Final = 5  # the bytes of an entry before its night, which a later release may add


def losses(before: Contents, after: Contents) -> dict[int, int]:
    """How much of each kind `before` holds that `after` lacks. Empty if nothing is lost.

    A better value is no loss. Neither is a fact that only goes with the waiting game.
    """
    lost = {
        SCORES: _lost_scores(before, after),
        MEDALS: _lost_medals(before, after),
        ESTATES: _lost_estates(before, after),
        NIGHT_BESTS: _lost_nights(before, after),
        PUZZLES: _lost_bits(before.fact(log.PUZZLES), after.fact(log.PUZZLES)),
        LESSONS: _lost_bits(before.fact(log.LESSONS), after.fact(log.LESSONS)),
        GAMES_PLAYED: progress.games_played(before) - progress.games_played(after),
        WAITING_GAME: int(not _keeps_game(before, after)),
        INITIALS: int(not after.fact(log.INITIALS).startswith(before.fact(log.INITIALS))),
        SETTINGS: int(not after.fact(log.SETTINGS).startswith(before.fact(log.SETTINGS))),
        LATER_FACTS: _lost_later_facts(before, after),
    }
    return {kind: count for kind, count in lost.items() if count > 0}


def losses_by(contents: Contents, tag: int, payload: bytes = b"") -> dict[int, int]:
    """The same, if this one record were added. `contents` stays as it is."""
    board_id = payload[:ID_SIZE] if tag < log.SETTINGS else b""
    before, after = _part_for(contents, board_id), _part_for(contents, board_id)
    if tag == log.SCORE and before.snapshot and before.snapshot.startswith(board_id):
        before.snapshot = None  # the score is what that game was played for
    after.apply(tag, payload)
    return losses(before, after)


def _part_for(contents: Contents, board_id: bytes) -> Contents:
    """A copy without what belongs to other boards, which the chip would be slow to compare."""
    part = Contents(b"")
    for tag, payload in contents.facts():
        if tag < log.KEYED_BY_3 or payload.startswith(board_id):
            part.apply(tag, payload)
    part.tables = {key: table for key, table in contents.tables.items() if key.startswith(board_id)}
    part.snapshot, part.moves = contents.snapshot, contents.moves
    return part


def _lost_scores(before: Contents, after: Contents) -> int:
    count = 0
    for board_id, table in before.tables.items():
        kept = [entry[:_SCORE_IDENTITY] for entry in scores.split(after.tables.get(board_id, b""))]
        for entry in scores.split(table):
            if entry[:_SCORE_IDENTITY] in kept:
                kept.remove(entry[:_SCORE_IDENTITY])
            else:
                count += 1
    return count


def _lost_medals(before: Contents, after: Contents) -> int:
    boards = list(before.tables)
    for tag, payload in before.facts():
        if tag == log.BEST_WIN and payload[:ID_SIZE] not in boards:
            boards.append(payload[:ID_SIZE])
    return sum(progress.best_win(before, key) > progress.best_win(after, key) for key in boards)


def _lost_estates(before: Contents, after: Contents) -> int:
    bests = zip(progress.estate_bests(before), progress.estate_bests(after))
    return sum(old > new for old, new in bests)


def _lost_nights(before: Contents, after: Contents) -> int:
    nights = [
        (payload[:ID_SIZE], int.from_bytes(payload[ID_SIZE : log.key_size(tag)], "little"))
        for tag, payload in before.facts()
        if tag == log.NIGHT_BEST
    ]
    for board_id, table in before.tables.items():
        for entry in scores.split(table):
            night = scores.night_of(entry)
            if night and (board_id, night) not in nights:
                nights.append((board_id, night))
    return sum(
        progress.night_best(before, board_id, night) > progress.night_best(after, board_id, night)
        for board_id, night in nights
    )


def _lost_bits(before: bytes, after: bytes) -> int:
    return sum(
        progress.is_done(before, number) and not progress.is_done(after, number)
        for number in range(0 if before == after else 8 * len(before))
    )


def _keeps_game(before: Contents, after: Contents) -> bool:
    """A later snapshot does not say how it came about, so it only has to be able to follow."""
    if not (before.snapshot and after.snapshot):
        return not before.snapshot
    if before.snapshot == after.snapshot:
        return after.moves.startswith(before.moves)
    if min(len(before.snapshot), len(after.snapshot)) < struct.calcsize(SNAPSHOT):
        return False
    old = struct.unpack_from(SNAPSHOT, before.snapshot)
    new = struct.unpack_from(SNAPSHOT, after.snapshot)
    is_same_game = old[:3] == new[:3]  # the board, the seed and the night
    old_turns, new_turns, old_levels, new_levels = old[3], new[3], old[-1], new[-1]
    turns_since = sum(code < PASS for code in before.moves)
    is_later = new_turns >= old_turns + max(1, turns_since)
    no_alarm_undone = all(new_levels[house] >= level for house, level in enumerate(old_levels))
    return is_same_game and is_later and no_alarm_undone


def _lost_later_facts(before: Contents, after: Contents) -> int:
    """Nobody here can tell which of two values is the better, or what a later format holds."""
    count = int(before.from_newer_release)
    for tag, payload in before.facts():
        if tag > log.LAST_GAME and tag not in (log.BEST_WIN, log.ESTATE_BESTS, log.NIGHT_BEST):
            key = payload[: log.key_size(tag)]
            if key + after.fact(tag, key) != payload:
                count += 1
    return count
