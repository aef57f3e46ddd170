"""What the log adds up to."""

from __future__ import annotations

from fuss_firmware.saves import log, scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

ID_SIZE = 3


def records_in(sector: bytes) -> Iterator[log.Found]:
    """The formats share no tag, so a sector that has lost its header is read as both."""
    number = log.format_of(sector)
    if number != log.FORMAT and log.used(sector):
        from fuss_firmware.saves import format_1

        yield from format_1.records(sector)
    if number != 1:
        yield from log.records(sector)


def _copy(data: bytes) -> bytes:
    return bytes(memoryview(data))


class Contents:
    def __init__(self, sector: bytes) -> None:
        self.format = log.format_of(sector)
        self.from_newer_release = (self.format or 0) > log.FORMAT
        self.tables: dict[bytes, bytes] = {}  # by board id
        self.snapshot: bytes | None = None  # the game in progress, and the moves made since
        self.moves = b""
        self.run_is_open = False  # whether the log ends with those moves
        self._facts = b""  # the tag, length and payload of each; a dict would take far more heap
        moves_start = 0
        if not self.from_newer_release:
            for tag, payload, _, end in records_in(sector):
                self.take(tag, payload)
                if tag == log.GAME:
                    moves_start = end
        if self.snapshot:
            self.moves = log.run_of_moves(sector, moves_start)
            self.run_is_open = moves_start + 2 * len(self.moves) == log.used(sector)

    def defragment(self) -> None:
        """Reading scatters the tables over the chip's heap. Fresh copies lie side by side."""
        self._facts = _copy(self._facts)
        self.tables = {_copy(key): _copy(table) for key, table in self.tables.items()}

    def is_empty(self) -> bool:
        return not (self.tables or self.snapshot or self._facts)

    def fact(self, tag: int, key: bytes = b"") -> bytes:
        """Its value, or nothing."""
        start, end = self._find(tag, key)
        return self._facts[start + 2 + len(key) : end]

    def facts(self) -> Iterator[tuple[int, bytes]]:
        """The tag and the payload of each, from the oldest to the newest."""
        facts, at = self._facts, 0
        while at < len(facts):
            end = at + 2 + facts[at + 1]
            yield facts[at], facts[at + 2 : end]
            at = end

    def take(self, tag: int, payload: bytes) -> None:
        board_id = payload[:ID_SIZE]
        self.run_is_open = tag == log.GAME
        if tag >= log.SETTINGS:
            key = payload[: log.key_size(tag)]
            start, end = self._find(tag, key)
            self._facts = self._facts[:start] + self._facts[end:]
            if payload != key:
                self._facts += bytes((tag, len(payload))) + payload
        elif tag == log.DROP_TABLE:
            self.tables.pop(board_id, None)
        elif tag == log.ERASE_SCORES:
            self.tables = {}
            for known, fact in list(self.facts()):
                if known in (log.BEST_WIN, log.NIGHT_BEST):
                    self.take(known, fact[: log.key_size(known)])
        else:
            # A score ends its game in the same write, so no cut can store it twice.
            self.snapshot, self.moves = payload if tag == log.GAME else None, b""
            if tag == log.SCORE and len(payload) >= ID_SIZE + scores.ENTRY_SIZE:
                entry = scores.from_stored(payload[ID_SIZE:])
                self.tables[board_id] = scores.inserted(self.tables.get(board_id, b""), entry)

    def _find(self, tag: int, key: bytes) -> tuple[int, int]:
        facts, at = self._facts, 0
        while at < len(facts):
            end = at + 2 + facts[at + 1]
            if facts[at] == tag and facts[at + 2 : at + 2 + len(key)] == key:
                return at, end
            at = end
        return at, at
