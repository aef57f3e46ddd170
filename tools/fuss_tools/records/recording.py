"""Writing games to --record and --records, without losing a turn or a person's earlier game."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from fuss_tools.errors import FussError, say, some_of
from fuss_tools.files.paths import digest
from fuss_tools.files.reading import read_source
from fuss_tools.files.safe_writing import one_writer, write_whole, writing
from fuss_tools.outputs.guard import Guard, Kind, is_unedited_record
from fuss_tools.records.files import read_record, record_text
from fuss_tools.records.record import Record
from fuss_tools.records.setup import describe


class RecordFile:
    """Earlier games move aside: from game.toml to game.1.toml, then game.2.toml, and so on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.set_aside: list[Path] = []
        self._game: Record | None = None
        self._prefix: Record | None = None  # the part of that game that an earlier run recorded
        self._written = b""
        self._place = path  # where that was written

    def save(self, game: Record, turns_before: int = 0) -> None:
        """Call it with the same object as a game grows, and with another for the next game.

        `turns_before` is how many turns had been played when `game` starts, if it is continued.
        """
        with writing(self.path), one_writer(self.path):
            is_same_game = game is self._game
            prefix = self._prefix if is_same_game else self._find_prefix(game, turns_before)
            whole = game
            if prefix:
                whole = Record(game.plan, prefix.start, prefix.turns + game.turns)
            content = record_text(whole).encode()
            place = self._find_written() if is_same_game else None
            is_replacing = place is None and _content(self.path) not in (b"", content)
            if is_replacing and not self._is_contained_in(whole):
                self.set_aside.append(self.move_aside())
            self._place = place or self.path
            if _content(self._place) != content:
                write_whole(self._place, content)
        self._game, self._prefix, self._written = game, prefix, content

    def move_aside(self) -> Path:
        """Copy the file to the next number. Hold `one_writer` until the file is replaced."""
        numbered = self._numbered(max(self._numbers(), default=0) + 1)
        write_whole(numbered, _content(self.path))
        return numbered

    def messages(self) -> Iterator[str]:
        for path in self.set_aside:
            yield f"An earlier game is kept as {path}"
        if self._place != self.path:
            yield f"Another run has taken {self.path}, so this game is kept as {self._place}"

    def _find_written(self) -> Path | None:
        """A game that another run has moved aside goes on there, or the two would swap for ever."""
        if _content(self._place) == self._written:
            return self._place
        return next((path for path in self._files() if _content(path) == self._written), None)

    def _files(self) -> list[Path]:
        """From the newest to the oldest."""
        return [self.path, *map(self._numbered, reversed(self._numbers()))]

    def _numbered(self, number: int) -> Path:
        return self.path.with_name(f"{self.path.stem}.{number}{self.path.suffix}")

    def _numbers(self) -> list[int]:
        """In any letter case, since the file system may ignore it."""
        before, after = f"{self.path.stem}.".lower(), self.path.suffix.lower()
        names = (other.name.lower() for other in self.path.parent.glob("*"))
        middles = (
            n.removeprefix(before).removesuffix(after) for n in names if n.startswith(before)
        )
        return sorted(int(middle) for middle in middles if middle.isdecimal())

    def _find_prefix(self, game: Record, turns_before: int) -> Record | None:
        """A save forgets a game's early turns, but this file or one beside it may have them."""
        if turns_before:
            for path in self._files():
                earlier = _read(path)
                if earlier and (prefix := _leading_to(game, earlier, turns_before)):
                    return prefix
        return None

    def _is_contained_in(self, game: Record) -> bool:
        """Whether the file holds nothing that `game` lacks."""
        old = _read(self.path)
        if old is None or not is_unedited_record(self.path):
            return False
        is_empty = not old.turns and "[setup]" not in record_text(old)
        return is_empty or _leading_to(game, old, 0) is not None


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _read(path: Path) -> Record | None:
    try:
        return read_record(path)
    except FussError:
        return None


def _leading_to(game: Record, earlier: Record, most_turns: int) -> Record | None:
    """The part of `earlier` before `game`, if the rest of it is how `game` begins."""
    if earlier.plan.identity != game.plan.identity:
        return None
    start = describe(game.plan, game.start)
    positions = [earlier.start, *(after for *_, after in earlier.replay())]
    for count in reversed(range(min(most_turns, len(earlier.turns)) + 1)):
        rest = earlier.turns[count:]
        if describe(game.plan, positions[count]) == start and game.turns[: len(rest)] == rest:
            return Record(game.plan, earlier.start, earlier.turns[:count])
    return None


def _header(body: bytes) -> bytes:
    """A record's first line. With the checksum, it no longer fits one that has been edited."""
    return f"# A bot's game from `fuss board rate`, {digest(body, 8)}\n".encode()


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
            old = _content(path)
            if old and old != body and not _has_header(old):
                self._set_aside.append(RecordFile(path).move_aside())
            write_whole(path, _header(body) + body)

    def _path(self, number: int) -> Path:
        return self._folder / f"game-{number:0{self._digits}}.toml"
