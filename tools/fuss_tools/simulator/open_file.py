"""A file on the CIRCUITPY drive, with only the methods that it has on the chip."""

import errno
import io
from collections.abc import Callable
from typing import Any, Self

_BLOCK = 512


class OpenFile:
    """What is written reaches the drive, through `store`, at `flush` or `close`.

    Only whole blocks over old ones go at once, as they need no buffer and no directory entry.
    """

    def __init__(
        self, content: bytes, readable: bool, store: Callable[[bytes], None] | None
    ) -> None:
        self._stream, self._size = io.BytesIO(content), len(content)
        self._readable, self._store = readable, store
        self._unsaved = False

    def read(self, size: int = -1, /) -> bytes:
        return self._permitted(self._readable).read(size)

    def readinto(self, buffer: Any, most: int | None = None, /) -> int:
        return self._permitted(self._readable).readinto(memoryview(buffer).cast("B")[:most])

    def readline(self, size: int = -1, /) -> bytes:
        return self._permitted(self._readable).readline(size)

    def write(self, data: Any, /) -> int:
        written = self._permitted(self._store is not None).write(data)
        end, was_saved = self.tell(), not self._unsaved
        goes_at_once = was_saved and end <= self._size and end % _BLOCK == written % _BLOCK == 0
        self._size, self._unsaved = max(self._size, end), True
        if goes_at_once:
            self.flush()
        return written

    def seek(self, offset: int, whence: int = 0, /) -> int:
        """Past the end, a file that is only read stays at its end, and any other grows."""
        if self._permitted().seek(offset, whence) > self._size:
            beyond = self.tell() - self._stream.seek(self._size)
            if self._store:
                self.write(b"\xaa" * beyond)  # FAT leaves whatever the clusters held
        return self.tell()

    def tell(self) -> int:
        return self._permitted().tell()

    def flush(self) -> None:
        if self._store and self._unsaved:
            self._unsaved = False
            self._store(self._stream.getvalue())

    def close(self) -> None:
        self.flush()
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _permitted(self, allowed: bool = True) -> io.BytesIO:
        if self._stream.closed:
            raise OSError(errno.EINVAL, "Invalid argument")
        if not allowed:
            raise OSError(errno.EACCES, "Permission denied")
        return self._stream
