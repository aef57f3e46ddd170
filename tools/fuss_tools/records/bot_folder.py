"""The folder that --records names. A bot's game replaces only another bot's."""

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path

from fuss_tools.errors import FussError, say, some_of
from fuss_tools.files.locks import one_writer, writing
from fuss_tools.files.reading import read_source
from fuss_tools.outputs.guard import Guard, Kind
from fuss_tools.outputs.kinds import is_unedited_record
from fuss_tools.records.files import record_text, write_record
from fuss_tools.records.record import Record
from fuss_tools.records.recording import RecordFile


def _header(body: bytes) -> bytes:
    """A record's first line. With the checksum, it no longer fits one that has been edited."""
    checksum = hashlib.sha256(body).hexdigest()[:8]
    return f"# A bot's game from `fuss board rate`, {checksum}\n".encode()


def _has_header(content: bytes) -> bool:
    body = content.partition(b"\n")[2]
    return content == _header(body) + body


def _is_unedited(path: Path) -> bool:
    with contextlib.suppress(FussError):
        return _has_header(read_source(path)) or is_unedited_record(path)
    return False


_UNEDITED_RECORD = Kind("a record as FUSS wrote it", _is_unedited)


class BotRecords:
    def __init__(self, folder: Path, count: int, guard: Guard) -> None:
        self._folder, self._digits = folder, len(str(count))
        self._set_aside: list[Path] = []
        for number in range(1, count + 1):
            guard.check(self._path(number), _UNEDITED_RECORD, "--records")

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """For a whole run, so that the games of two are never mixed."""
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with one_writer(self._folder):
                    yield
            finally:
                if names := [path.name for path in self._set_aside]:
                    say(f"Earlier games are kept in {self._folder} as {some_of(names)}")

    def write(self, number: int, record: Record) -> None:
        """A game with no header may be a person's or an earlier release's, so it moves aside."""
        path, body = self._path(number), record_text(record).encode()
        with writing(path), one_writer(path):
            old = path.read_bytes() if path.is_file() else b""
            if old and old != body and not _has_header(old):
                self._set_aside.append(RecordFile(path).move_aside())
            write_record(record, path, _header(body))

    def _path(self, number: int) -> Path:
        return self._folder / f"game-{number:0{self._digits}}.toml"
