"""What a player has achieved, kept as facts in the log.

A game's facts are stored before the record that ends it, and storing them again changes nothing.
So a power cut between the two neither loses them nor counts them twice.
"""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.contents import ID_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.saves.contents import Contents
    from fuss_firmware.saves.store import Store

MOST_MEDALS: Final = 30  # more than a drive has boards
MOST_NIGHTS: Final = 25
ESTATES_IN_A_PAGE: Final = 20
_CHOSEN: Final = 0x80  # added to the best score of a night that the player has asked for


def is_done(bits: bytes, number: int) -> bool:
    return number // 8 < len(bits) and bits[number // 8] >> number % 8 & 1 > 0


def mark_done(store: Store, tag: int, number: int) -> None:
    """Add a lesson's or a puzzle's id to the set under this tag."""
    known = store.contents.fact(tag)
    bits = bytearray(known + bytes(max(0, number // 8 + 1 - len(known))))
    bits[number // 8] |= 1 << number % 8
    store.set_fact(tag, bytes(bits))


def games_played(contents: Contents) -> int:
    """A save that has never counted has played at least the games in its tables."""
    if count := contents.fact(log.PLAYED):
        return int.from_bytes(count[: log.COUNT_SIZE], "little")
    return sum(len(scores.full_games(table)) for table in contents.tables.values())


def count_game(store: Store) -> None:
    """One more byte says that the game in the save has been counted."""
    if len(store.contents.fact(log.PLAYED)) <= log.COUNT_SIZE:
        count = games_played(store.contents) + 1
        store.add(log.PLAYED, count.to_bytes(log.COUNT_SIZE, "little") + b"\1")


def record_count(store: Store) -> None:
    """Before scores are removed, since a save that has never counted goes by them."""
    if not store.contents.fact(log.PLAYED):
        store.add(log.PLAYED, games_played(store.contents).to_bytes(log.COUNT_SIZE, "little"))


def mark_uncounted(store: Store) -> None:
    store.set_fact(log.PLAYED, store.contents.fact(log.PLAYED)[: log.COUNT_SIZE])


def best_win(contents: Contents, board_id: bytes) -> int:
    """0 if there is none. Scores from before there were medals count too."""
    entries = scores.full_games(contents.tables.get(board_id, b""))
    wins = [entry[0] - scores.WON for entry in entries]
    return max(wins + list(contents.fact(log.BEST_WIN, board_id)[:1]) + [0])


def has_medals(contents: Contents) -> bool:
    return bool(_payloads(contents, log.BEST_WIN))


def estate_bests(contents: Contents) -> bytearray:
    """By id, as they are stored: twice the score, and 1 more if it took no tip."""
    bests = bytearray(256 + ESTATES_IN_A_PAGE)
    for payload in _payloads(contents, log.ESTATE_BESTS):
        page = payload[ID_SIZE : ID_SIZE + ESTATES_IN_A_PAGE]
        first = payload[0] * ESTATES_IN_A_PAGE
        bests[first : first + len(page)] = page
    return bests


def estate_best(bests: bytearray, number: int) -> tuple[int, bool]:
    """Its score, or 0 if it has not been won; and whether that game took a tip."""
    return bests[number] // 2, bests[number] > 0 and bests[number] % 2 == 0


def record_estate(store: Store, number: int, score: int, hinted: bool) -> None:
    bests, page = estate_bests(store.contents), number // ESTATES_IN_A_PAGE
    bests[number] = max(bests[number], 2 * score + (0 if hinted else 1))
    value = bests[page * ESTATES_IN_A_PAGE : (page + 1) * ESTATES_IN_A_PAGE]
    store.set_fact(log.ESTATE_BESTS, bytes(value), bytes((page, 0, 0)))


def record_win(store: Store, board_id: bytes, score: int = 0) -> None:
    """Before a board's table changes, since its best win may be about to leave it."""
    if best := max(score, best_win(store.contents, board_id)):
        known = _payloads(store.contents, log.BEST_WIN)
        if len(known) >= MOST_MEDALS and not store.contents.fact(log.BEST_WIN, board_id):
            ids = [payload[:ID_SIZE] for payload in known]
            removed = [key for key in ids if not drive.exists(drive.board_path(key))]
            store.add(log.BEST_WIN, (removed + ids)[0])
        store.set_fact(log.BEST_WIN, bytes((best,)), board_id)


def night_best(contents: Contents, board_id: bytes, night: int) -> int:
    """0 if there is none."""
    key = _night_key(board_id, night)
    entries = scores.full_games(contents.tables.get(board_id, b""))
    found = [entry[0] for entry in entries if scores.night_of(entry) == night]
    found += list(contents.fact(log.NIGHT_BEST, key)[:1])
    return max([points % _CHOSEN for points in found] + [0])


def record_night(store: Store, board_id: bytes, night: int, score: int, chosen: bool) -> None:
    """A new night takes the place of the oldest drawn one. Only a chosen one may take another's."""
    contents, key = store.contents, _night_key(board_id, night)
    stored, known = contents.fact(log.NIGHT_BEST, key), _payloads(contents, log.NIGHT_BEST)
    if len(known) >= MOST_NIGHTS and not stored:
        drawn = [payload for payload in known if payload[len(key)] < _CHOSEN]
        if not (drawn or chosen):
            return
        store.add(log.NIGHT_BEST, (drawn + known)[0][: len(key)])
    best = max(score, night_best(contents, board_id, night))
    if chosen or (stored and stored[0] >= _CHOSEN):
        best += _CHOSEN
    store.set_fact(log.NIGHT_BEST, bytes((best,)), key)


def _night_key(board_id: bytes, night: int) -> bytes:
    return board_id + night.to_bytes(2, "little")


def _payloads(contents: Contents, wanted: int) -> list[bytes]:
    return [payload for tag, payload in contents.facts() if tag == wanted]
