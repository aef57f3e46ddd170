"""One writer at a time for a state. The system frees the lock of a run that is killed."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import filelock

from fuss_tools.errors import FussError, warn
from fuss_tools.files.paths import STATE_HOLDER, STATE_LOCK, writing

WAIT_SECONDS = 20.0  # enough for a few demos; a person at play is not worth waiting for
_ANOTHER_STATE = "Close that, or give another --state"


class Wait(NamedTuple):
    """What a second run waits for and how long, and what it advises after that."""

    place: Path
    seconds: float
    advice: str = "Close that, and try again"


@contextlib.contextmanager
def locked(folder: Path, command: str, wait: Wait | None = None) -> Iterator[None]:
    """Leaves nothing behind, not even a folder that was made only to hold the lock."""
    made = [place for place in (folder, *folder.parents) if not place.exists()]
    lock = filelock.FileLock(folder / STATE_LOCK)
    with writing(folder):
        _acquire(lock, folder, wait or Wait(folder, WAIT_SECONDS, _ANOTHER_STATE))
    try:
        with writing(folder):
            (folder / STATE_HOLDER).write_text(f"`{command}` (process {os.getpid()})", "utf-8")
        yield
    finally:
        # Before the release: filelock then sees that a waiter's file has gone, and makes another.
        for name in (STATE_HOLDER, STATE_LOCK):
            with contextlib.suppress(OSError):
                (folder / name).unlink()
        lock.release()
        with contextlib.suppress(OSError):  # it holds something by now
            for place in made:
                place.rmdir()


def _acquire(lock: filelock.BaseFileLock, folder: Path, wait: Wait) -> None:
    if _within(0, lock):
        return
    warn(f"{wait.place} is in use by {_holder(folder)}; waiting up to {wait.seconds:.0f} s")
    if not _within(wait.seconds, lock):
        raise FussError(
            f"{wait.place} is still in use by {_holder(folder)}, so nothing was changed. "
            f"{wait.advice}"
        )


def _within(seconds: float, lock: filelock.BaseFileLock) -> bool:
    try:
        lock.acquire(timeout=seconds)
    except filelock.Timeout:
        return False
    return True


def _holder(folder: Path) -> str:
    with contextlib.suppress(OSError, ValueError):
        if holder := (folder / STATE_HOLDER).read_text("utf-8"):
            return holder[:100]
    return "another run"
