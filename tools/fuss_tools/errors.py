"""Errors, warnings, and helpers for the wording of messages."""

import contextlib
import difflib
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

_MOST_NAMES = 4


class FussError(Exception):
    """A problem that the user can put right. The command shows its text, without a traceback."""


class WriteError(FussError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: cannot be written: {cause}")


def say(message: str) -> None:
    print(printable(message), flush=True)


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def print_error(error: object) -> None:
    print(f"fuss: {printable(str(error))}", file=sys.stderr)


@contextlib.contextmanager
def errors_prefixed(place: object) -> Iterator[None]:
    """Puts a file's name or a key before the message of any FussError."""
    try:
        yield
    except FussError as error:
        raise FussError(f"{place}: {error}") from error


def printable(text: str) -> str:
    """Escapes control characters, so that text from a file cannot control the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, bool):
        return str(value).lower()  # as a file spells it
    try:
        text = f'"{value}"' if isinstance(value, str) else str(value)
    except ValueError:
        return "a number of that size"
    return text if len(text) <= 60 else text[:57] + "..."


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def some_of(names: Sequence[str]) -> str:
    shown, hidden = names[:_MOST_NAMES], names[_MOST_NAMES:]
    return ", ".join(shown) + (f" and {len(hidden)} more" if hidden else "")


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """The end of a message that names the nearest known word, if one is near enough."""
    spelling = {one.lower(): one for one in known}
    nearest = difflib.get_close_matches(word[:100].lower(), list(spelling), n=1, cutoff=cutoff)
    return f"; did you mean {quoted(spelling[nearest[0]])}?" if nearest else ""
