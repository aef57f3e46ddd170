"""Writing a log anew, and telling whether one has come to harm."""

from __future__ import annotations

from fuss_firmware.saves import log, scores
from fuss_firmware.saves.reading import records_in, run_of_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.saves.contents import Contents


def shortest_log(contents: Contents) -> bytes:
    parts = [log.header()] + [log.record(tag, payload) for tag, payload in contents.facts()]
    for board_id in sorted(contents.tables):
        for entry in scores.split(contents.tables[board_id]):
            parts.append(log.record(log.SCORE, board_id + scores.as_stored(entry)))
    if contents.snapshot:
        parts.append(log.record(log.GAME, contents.snapshot))
        parts += [log.move(code, place) for place, code in enumerate(contents.moves)]
    return b"".join(parts)


def is_flawless(sector: bytes) -> bool:
    """Whether every byte is part of the header, of a whole record or of a whole move."""
    at = log.HEADER_SIZE
    for tag, _, start, end in records_in(sector):
        if start > at:
            return False
        at = end + 2 * len(run_of_moves(sector, end)) if tag == log.GAME else end
    return log.format_of(sector) is not None and at == log.used(sector)
