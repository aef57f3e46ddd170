"""What the log adds up to."""

from __future__ import annotations

from fuss_firmware.saves import log, scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

ID_SIZE: Final = 3


class Contents:
    def __init__(self, sector: bytes) -> None:
        self.format = log.format_of(sector)
        self.from_newer_release = (self.format or 0) > log.FORMAT
        self.tables: dict[bytes, bytes] = {}  # by board id
        self.snapshot: bytes | None = None  # the game in progress, and the moves made since
        self.moves = b""
        self.run_is_open = False  # whether the log ends with those moves
        self.packed_facts = b""  # each one's tag, length and payload; a dict would take more heap
        if sector and not self.from_newer_release:
            from fuss_firmware.saves.reading import read_into  # the chip needs it only at start-up

            read_into(self, sector)

    def is_empty(self) -> bool:
        return not (self.tables or self.snapshot or self.packed_facts)

    def fact(self, tag: int, key: bytes = b"") -> bytes:
        """Its value, or nothing."""
        start, end = self._find(tag, key)
        return self.packed_facts[start + 2 + len(key) : end]

    def facts(self) -> Iterator[tuple[int, bytes]]:
        """The tag and the payload of each, from the oldest to the newest."""
        facts, at = self.packed_facts, 0
        while at < len(facts):
            end = at + 2 + facts[at + 1]
            yield facts[at], facts[at + 2 : end]
            at = end

    def apply(self, tag: int, payload: bytes) -> None:
        board_id = payload[:ID_SIZE]
        self.run_is_open = tag == log.GAME
        if tag >= log.SETTINGS:
            key = payload[: log.key_size(tag)]
            start, end = self._find(tag, key)
            self.packed_facts = self.packed_facts[:start] + self.packed_facts[end:]
            if payload != key:
                self.packed_facts += bytes((tag, len(payload))) + payload
        elif tag == log.DROP_TABLE:
            self.tables.pop(board_id, None)
        elif tag == log.ERASE_SCORES:
            self.tables = {}
            for known, fact in list(self.facts()):
                if known in (log.BEST_WIN, log.ESTATE_BESTS, log.NIGHT_BEST):
                    self.apply(known, fact[: log.key_size(known)])
        else:
            # A score ends its game in the same write, so no cut can store it twice.
            self.snapshot, self.moves = payload if tag == log.GAME else None, b""
            if tag == log.SCORE and len(payload) >= ID_SIZE + scores.ENTRY_SIZE:
                entry = scores.from_stored(payload[ID_SIZE:])
                self.tables[board_id] = scores.inserted(self.tables.get(board_id, b""), entry)

    def _find(self, tag: int, key: bytes) -> tuple[int, int]:
        facts, at = self.packed_facts, 0
        while at < len(facts):
            end = at + 2 + facts[at + 1]
            if facts[at] == tag and facts[at + 2 : at + 2 + len(key)] == key:
                return at, end
            at = end
        return at, at
