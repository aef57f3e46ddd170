"""Finding a file that the user names, and reading its bytes."""

import os
from pathlib import Path

from fuss_tools.errors import FussError

_ADDED_BY_EDITORS = ".txt"


def given_path(text: str) -> Path:
    """Not every shell expands ~, and none does in --board=~/street.toml."""
    literal = Path(text)
    is_literal = not text.startswith("~") or os.path.lexists(literal.parts[0])
    return literal if is_literal else Path(os.path.expanduser(text))  # noqa: PTH111 (never raises)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises if the name is too long)


def plain_stem(path: Path) -> str:
    """`street` for street.toml, and for the street.toml.txt that an editor made of it."""
    is_doubled = path.suffix.lower() == _ADDED_BY_EDITORS and len(path.suffixes) > 1
    return Path(path.stem).stem if is_doubled else path.stem


def lookalike_hint(path: Path) -> str:
    """The end of a message about a missing file, which names the one that was probably meant."""
    name = path.name.lower()
    endings = ("", _ADDED_BY_EDITORS, path.suffix.lower(), ".toml", ".toml.txt", ".py", ".py.txt")
    try:
        beside = {other.name.lower(): other for other in path.parent.iterdir()}
    except (OSError, ValueError):
        return ""
    found = (beside[name + ending] for ending in endings if name + ending in beside)
    return next((f"; did you mean {other}?" for other in found if is_file(other)), "")


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    """`what` is what the file should be, as in "a FUSS save"."""
    try:
        if path.exists() and not path.is_file():
            raise FussError(f"{path}: this is not a file")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError as error:
        raise FussError(
            f"{path}: cannot be read: there is no such file{lookalike_hint(path)}"
        ) from error
    except (OSError, ValueError) as error:
        raise FussError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from error
    if len(content) > limit:
        size = f"{limit // 1_000_000} MB" if limit % 1_000_000 == 0 else f"{limit} bytes"
        raise FussError(f"{path}: the file is too large for {what}; the limit is {size}")
    return content
