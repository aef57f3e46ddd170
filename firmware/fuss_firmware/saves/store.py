"""Writing to the log while the game runs. Each change is one append, so all or nothing."""

from __future__ import annotations

from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from nvm import ByteArray

MOST_TABLES = 12
_TURNS_FOR_A_GAME = 250


class Store:
    def __init__(self, nvm: ByteArray, before_write: Callable[[], None]) -> None:
        self._nvm, self._before_write = nvm, before_write
        sector = bytes(nvm[0 : log.SIZE])
        self.contents = Contents(sector)
        self._end = self._end_at_start = log.used(sector)

    def is_nearly_full(self) -> bool:
        """Never before the first write, so that a restart that makes no room cannot loop."""
        crowded = log.SIZE - self._end < log.room_for(_TURNS_FOR_A_GAME)
        return crowded and self._end != self._end_at_start

    def add(self, tag: int, payload: bytes = b"") -> None:
        self.contents.take(tag, payload)
        self._write(log.record(tag, payload))

    def add_moves(self, codes: bytes, snapshot: Callable[[], bytes]) -> None:
        """`snapshot` gives the game as it is before these moves, in case a new run must start."""
        contents, data = self.contents, b""
        if not contents.run_is_open or len(contents.moves) >= log.LONGEST_RUN:
            payload = snapshot()
            contents.take(log.GAME, payload)
            data = log.record(log.GAME, payload)
        for code in codes:
            data += log.move(code, len(contents.moves))
            contents.moves += bytes((code,))
        self._write(data)

    def _write(self, data: bytes) -> None:
        if self.contents.from_newer_release:
            return
        self._before_write()
        end = self._end + len(data)
        if self.contents.format == log.FORMAT and end <= log.SIZE:
            self._nvm[self._end : end] = data
            self._end = end
        else:
            self._rewrite()

    def _rewrite(self) -> None:
        """Start a blank sector, or as a last resort compact a full one with no second copy."""
        image = self.contents.compacted()
        end = max(self._end, len(image))
        self._nvm[0:end] = image + log.ERASED * (end - len(image))
        self._end = len(image)
        self.contents.format = log.FORMAT
        self.contents.run_is_open = self.contents.snapshot is not None
