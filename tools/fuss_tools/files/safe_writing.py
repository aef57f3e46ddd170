"""Writing files safely: atomic replacement, and locks that allow one writer at a time.

The system frees the lock of a run that is killed, and the next writer removes its leftovers.
"""

import contextlib
import errno
import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from fuss_tools.errors import FussError, WriteError, warn

LOCK_FILE, HOLDER_FILE = ".lock", ".holder"
WAIT_SECONDS = 20.0  # enough for a few demos; a person at play is not worth waiting for
_QUIET_SECONDS = 2.0
_LOCKS_UNSUPPORTED = (errno.ENOLCK, errno.EOPNOTSUPP)  # as on some network drives

_held: set[tuple[int, Path]] = set()  # by thread, so that none waits for itself


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns an OSError, which names a temporary file or none, into a message about `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (FileExistsError, NotADirectoryError) as error:
        raise WriteError(path, "part of its path is not a folder") from error
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from error


def write_whole(path: Path, content: bytes) -> None:
    """Write atomically: the file is either the old one or the new one, never a part."""
    with writing(path), one_writer(path):
        if path.exists() and not path.is_file():  # /dev/stdout, or a folder that will be refused
            path.write_bytes(content)
            return
        draft = _hidden_sibling(path, "draft")
        draft.unlink(missing_ok=True)  # a killed run's
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(os.path.realpath(path))
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def one_writer(path: Path) -> Iterator[None]:
    """Lock a file, or a folder that exists, from reading it until it is replaced.

    Another run waits for as long as it takes. While a person plays or answers, use `locked`.
    """
    is_stream = path.exists() and not (path.is_file() or path.is_dir())
    lock_file = _hidden_sibling(path / "folder" if path.is_dir() else path, "lock")
    owner = threading.get_ident(), lock_file
    with contextlib.ExitStack() as stack:
        if not is_stream and owner not in _held:
            lock_file.parent.mkdir(parents=True, exist_ok=True)
            warning = f"another run is writing {path}; waiting for it"
            try:
                stack.enter_context(_file_lock(lock_file, _QUIET_SECONDS, lambda: warning))
            except OSError as error:
                if error.errno not in _LOCKS_UNSUPPORTED:
                    raise
            _held.add(owner)
            stack.callback(_held.remove, owner)
        yield


class Wait(NamedTuple):
    """What a second run waits for and how long, and what it advises after that."""

    place: Path
    seconds: float
    advice: str = "Close that, and try again"


@contextlib.contextmanager
def locked(folder: Path, command: str, wait: Wait | None = None) -> Iterator[None]:
    """Lock a folder for a whole command. Another run is told who holds it, and may give up."""
    place, seconds, advice = wait or (folder, WAIT_SECONDS, "Close that, or give another --state")
    created = [path for path in (folder, *folder.parents) if not path.exists()]

    def warning() -> str:
        return f"{place} is in use by {_holder(folder)}; waiting up to {seconds:.0f} s"

    with contextlib.ExitStack() as stack:
        stack.callback(_remove_if_empty, created)
        with writing(folder):
            try:
                stack.enter_context(_file_lock(folder / LOCK_FILE, 0, warning, seconds))
            except TimeoutError as error:
                problem = f"{place} is still in use by {_holder(folder)}, so nothing was changed"
                raise FussError(f"{problem}. {advice}") from error
            stack.callback(_remove, folder / HOLDER_FILE)
            (folder / HOLDER_FILE).write_text(f"`{command}` (process {os.getpid()})", "utf-8")
        yield


@contextlib.contextmanager
def _file_lock(
    path: Path, quiet_seconds: float, warning: Callable[[], str], timeout: float = -1
) -> Iterator[None]:
    """Warns after `quiet_seconds`, and raises TimeoutError after `timeout` more."""
    import filelock  # slow to import, and many commands write nothing

    lock = filelock.FileLock(path)
    try:
        lock.acquire(timeout=quiet_seconds)
    except filelock.Timeout:
        warn(warning())
        lock.acquire(timeout=timeout)
    try:
        yield
    finally:
        _remove(path)  # first, so that a waiting filelock sees that it has gone, and makes another
        lock.release()


def _hidden_sibling(path: Path, suffix: str) -> Path:
    """The same for every link to `path`, and for every letter case of its name."""
    real = Path(os.path.realpath(path))
    digest = hashlib.sha256(os.fsencode(real.name.lower())).hexdigest()[:10]
    return real.parent / f".fuss-{digest}.{suffix}"


def _holder(folder: Path) -> str:
    with contextlib.suppress(OSError, ValueError):
        if holder := (folder / HOLDER_FILE).read_text("utf-8"):
            return holder[:100]
    return "another run"


def _remove(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()


def _remove_if_empty(folders: list[Path]) -> None:
    with contextlib.suppress(OSError):
        for folder in folders:
            folder.rmdir()
