"""Writing to the log while the game runs. Each change is one append, so all or nothing.

Nothing here erases a save. When room runs short the game restarts, and boot.py makes more.
"""

from __future__ import annotations

from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final

    from nvm import ByteArray

    from fuss_firmware.runtime.routes import Route

MOST_TABLES: Final = 12
RESERVE: Final = 256  # the most that is written between two chances to restart, with room to spare


class Store:
    def __init__(
        self, nvm: ByteArray, before_write: Callable[[], None], has_copy: bool = False
    ) -> None:
        """While the drive `has_copy` of a compaction, the sector may be half written."""
        self._nvm, self._before_write = nvm, before_write
        sector = bytes(nvm[0 : log.SIZE])
        contents = self.contents = Contents(sector)
        self._end = self._end_at_start = log.used(sector)
        outdated = contents.format != log.FORMAT and not contents.is_empty()
        is_full = contents.format == log.FORMAT and self._is_nearly_full(self._end, 0)
        # boot.py has work to do: a reload has skipped it, or the drive is damaged.
        self.awaits_restart = not contents.from_newer_release and (outdated or has_copy or is_full)
        self.is_read_only = self.awaits_restart or contents.from_newer_release

    def needs_restart(self, turns: int = 0) -> bool:
        """To have room for so many turns. Never if the last start made none, or it would loop."""
        had_room = not self._is_nearly_full(self._end_at_start, turns)
        return had_room and self._is_nearly_full(self._end, turns)

    def resume_at(self, screen: Route) -> None:
        self.add(log.RESUME, screen[0].encode() + b"\0" + bytes(screen[1:]))

    def take_resume(self) -> Route | None:
        """Where the game was when it restarted itself, once."""
        name, _, arguments = self.contents.fact(log.RESUME).partition(b"\0")
        if not name or self.is_read_only:
            return None
        self.add(log.RESUME)
        return (name.decode(),) + tuple(arguments)

    def set_fact(self, tag: int, value: bytes, key: bytes = b"") -> None:
        """Store a fact, unless it is known already."""
        if self.contents.fact(tag, key) != value:
            self.add(tag, key + value)

    def add(self, tag: int, payload: bytes = b"") -> None:
        self.contents.apply(tag, payload)
        self._write(log.record(tag, payload))

    def add_moves(self, codes: bytes, snapshot: Callable[[], bytes]) -> None:
        """`snapshot` gives the game as it is before these moves, in case a new run must start."""
        contents, data = self.contents, b""
        if not contents.run_is_open or len(contents.moves) >= log.LONGEST_RUN:
            payload = snapshot()
            contents.apply(log.GAME, payload)
            data = log.record(log.GAME, payload)
        for code in codes:
            data += log.move(code, len(contents.moves))
            contents.moves += bytes((code,))
        self._write(data)

    def _is_nearly_full(self, end: int, turns: int) -> bool:
        return log.SIZE - end < RESERVE + log.room_for(turns)

    def _write(self, data: bytes) -> None:
        if self.is_read_only:
            return
        self._before_write()
        if self.contents.format != log.FORMAT:  # blank, or with nothing of ours in it
            if self._end:
                self._nvm[0 : self._end] = log.ERASED * self._end
            data, self.contents.format = log.header() + data, log.FORMAT
            self._end = self._end_at_start = 0
        end = self._end + len(data)
        self.is_read_only = end > log.SIZE
        if not self.is_read_only:
            self._nvm[self._end : end] = data
            self._end = end
