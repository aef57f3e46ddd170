"""Runs take turns at a file. What a killed run leaves beside it goes with the next one's turn."""

import contextlib
import errno
import hashlib
import os
import threading
from collections.abc import Iterator
from pathlib import Path

from fuss_tools.errors import warn

_QUIET_SECONDS = 2.0
_NO_LOCKS_HERE = (errno.ENOLCK, errno.EOPNOTSUPP)  # as on some network drives

_held: set[tuple[int, Path]] = set()  # by thread, so that none waits for itself


def beside(path: Path, ending: str) -> Path:
    """A hidden file that goes with this one, through any link and in any letter case."""
    place = Path(os.path.realpath(path))
    digest = hashlib.sha256(os.fsencode(place.name.lower())).hexdigest()[:10]
    return place.parent / f".fuss-{digest}.{ending}"


@contextlib.contextmanager
def one_writer(path: Path) -> Iterator[None]:
    """Hold it from reading what a file, or a folder that exists, holds until that is replaced.

    Another run waits for as long as it takes, so never hold it while a person plays or answers.
    """
    is_stream = path.exists() and not (path.is_file() or path.is_dir())
    lock_file = beside(path / "folder" if path.is_dir() else path, "lock")
    turn = threading.get_ident(), lock_file
    if is_stream or turn in _held:
        yield
        return
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    with _locked(lock_file, path):
        _held.add(turn)
        try:
            yield
        finally:
            _held.remove(turn)


@contextlib.contextmanager
def _locked(lock_file: Path, path: Path) -> Iterator[None]:
    import filelock  # slow to import, and many commands write nothing

    lock = filelock.FileLock(lock_file)
    try:
        lock.acquire(timeout=_QUIET_SECONDS)
    except filelock.Timeout:
        warn(f"another run is writing {path}; waiting for it")
        lock.acquire()
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:
            raise
    try:
        yield
    finally:
        # Before the release: filelock then sees that a waiter's file has gone, and makes another.
        with contextlib.suppress(OSError):
            lock_file.unlink()
        lock.release()
