"""Reading the first format, in which a record's tag fixed its length."""

from __future__ import annotations

from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fuss_firmware.saves.reading import Found

# A record is a tag, its payload and a checksum. The payloads are as today's, but for 0xA0 (eight
# settings, the last initials and a zero) and 0xA2 (a board's id and a zero).
# For each tag, today's, the length of its payload, and how much of that is kept.
_RECORDS = {
    0xA0: (log.SETTINGS, 12, 8),
    0xA1: (log.SCORE, 10, 10),
    0xA2: (log.DROP_TABLE, 4, 3),
    0xA3: (log.ERASE_SCORES, 0, 0),
    0xA4: (log.GAME, 34, 34),
    0xA5: (log.GAME_OVER, 0, 0),
}


def records(sector: bytes) -> Iterator[Found]:
    """As they would be in today's format. Moves are stored as they always were."""
    at, end = log.HEADER_SIZE, log.used(sector)
    while at < end:
        if sector[at] in _RECORDS:
            tag, size, kept = _RECORDS[sector[at]]
            whole = log.with_checksum(sector[at : at + 1 + size])
            after = at + len(whole)
            if whole == sector[at:after]:
                yield tag, whole[1 : 1 + kept], at, after
                if tag == log.SETTINGS:
                    yield log.INITIALS, whole[9:12], at, after
                at = after
                continue
        at += 2
