"""What the log adds up to."""

from __future__ import annotations

from fuss_firmware.saves import log, scores, settings

ID_SIZE = 3


class Contents:
    def __init__(self, sector: bytes) -> None:
        self.format = log.format_of(sector)
        self.from_newer_release = (self.format or 0) > log.FORMAT
        self.settings: bytes | None = None
        self.tables: dict[bytes, bytes] = {}  # by board id
        self.snapshot: bytes | None = None  # the game in progress, and the moves made since
        self.moves = b""
        self.run_is_open = False  # whether the log ends with those moves
        moves_start = 0
        if not self.from_newer_release:
            for tag, payload, end in log.records(sector):
                self.take(tag, payload)
                if tag == log.GAME:
                    moves_start = end
        if self.snapshot:
            self.moves = log.run_of_moves(sector, moves_start)
            self.run_is_open = moves_start + 2 * len(self.moves) == log.used(sector)

    def take(self, tag: int, payload: bytes) -> None:
        board_id = payload[:ID_SIZE]
        self.run_is_open = tag == log.GAME
        if tag == log.SETTINGS:
            if all(payload[at] < count for at, count in enumerate(settings.CHOICES)):
                self.settings = payload
        elif tag == log.DROP_TABLE:
            self.tables.pop(board_id, None)
        elif tag == log.ERASE_SCORES:
            self.tables = {}
        else:
            # A score ends its game in the same write, so no cut can store it twice.
            self.snapshot, self.moves = payload if tag == log.GAME else None, b""
            if tag == log.SCORE:
                table = self.tables.get(board_id, b"")
                self.tables[board_id] = scores.inserted(table, payload[ID_SIZE:])

    def compacted(self) -> bytes:
        """The shortest log with these contents."""
        parts = [log.header()]
        if self.settings:
            parts.append(log.record(log.SETTINGS, self.settings))
        for board_id in sorted(self.tables):
            for entry in scores.split(self.tables[board_id]):
                parts.append(log.record(log.SCORE, board_id + entry))
        if self.snapshot:
            parts.append(log.record(log.GAME, self.snapshot))
            parts += [log.move(code, place) for place, code in enumerate(self.moves)]
        return b"".join(parts)
