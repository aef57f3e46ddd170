"""Finding and reading the files that people give, with messages that name the place of a fault."""

import itertools
import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeGuard

from fuss_tools.errors import FussError, did_you_mean, quoted, warn

_ADDED_BY_EDITORS = ".txt"

FORMAT = 1
LARGEST_FILE = 1_000_000
_MOST_WARNINGS = 20
_CURLY_AT_EITHER_END = re.compile(r"[=\[,]\s*[“”„‘’]|[“”‘’]\s*([,\]]|$)")  # of a value

Table = dict[str, Any]

# Past these, the parser or the tools would take minutes or gigabytes.
MOST_KEY_PARTS = 16
DEEPEST = 32
MOST_DIGITS = 4300  # Python prints no more
MOST_ACCENTS = 100

_TOO_LARGE = 10**MOST_DIGITS
# Each may run to the end of its line or file, so that no stretch of the text is scanned twice.
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"*'
    r"|'''(?:[^']++|'(?!''))*+'*"
    r'|"(?:[^"\\\n]++|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{MOST_KEY_PARTS}}}")


def given_path(text: str) -> Path:
    """Not every shell expands ~, and none does in --board=~/street.toml."""
    literal = Path(text)
    is_literal = not text.startswith("~") or os.path.lexists(literal.parts[0])
    return literal if is_literal else Path(os.path.expanduser(text))  # noqa: PTH111 (never raises)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises if the name is too long)


def is_same_file(first: Path, second: Path) -> bool:
    """Where case is ignored, two spellings can be one file."""
    try:
        return first.samefile(second)
    except OSError:
        return False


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


def read_source(path: Path) -> bytes:
    return read_bytes(path, LARGEST_FILE, "one that is typed")


def read_text(path: Path) -> str:
    raw = read_source(path)
    try:
        # JSON's rule suits any text that starts in ASCII, and never guesses at a code page.
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FussError(f"{path}: line {line} is not UTF-8 or UTF-16; save it as UTF-8") from error
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))


def read_toml(path: Path) -> Table:
    """The file's table, unless it comes from a newer release."""
    text = read_text(path)
    if not text.strip():
        raise FussError(f"{path}: the file is empty")
    if problem := _key_limit_problem(text):
        raise FussError(f"{path}: {problem}")
    try:
        table = tomllib.loads(text)
    except RecursionError as error:
        raise FussError(f"{path}: not valid TOML: its brackets are nested too deeply") from error
    except ValueError as error:
        raise FussError(f"{path}: not valid TOML: {_syntax_message(text, error)}") from error
    if problem := _value_limit_problem(table):
        raise FussError(f"{path}: {problem}")
    version = table.get("format")
    if is_whole(version) and version > FORMAT:
        raise FussError(f"{path}: format {version} comes from a newer release; update FUSS")
    return table


def _syntax_message(text: str, error: ValueError) -> str:
    message = str(error)
    place = re.search(r"\(at line (\d+), column \d+\)$", message)
    lines = text.split("\n")[: int(place[1])] if place else text.rstrip().split("\n")
    if message.startswith("Cannot overwrite a value"):
        # The parser stops where the value ends, which may be some lines after its key.
        keys = (re.match(r"\s*+([^=#\[]++)=", line) for line in reversed(lines))
        if key := next(filter(None, keys), None):
            name = key[1].strip("\t \"'")
            return f"{quoted(name)} is given twice (line {len(lines)}); remove one"
    shown = message if len(message) < 200 else f"{message[:100]}...{message[-60:]}"
    if place:
        return shown + _typing_hint(lines[-1][:1000])
    if "at end of document" in message:
        return f"{shown}; look at line {_line_left_open(lines)}"
    return shown


def _line_left_open(lines: list[str]) -> int:
    """A quote that is never closed is noticed only at the end, which may be far from its line."""
    text = "\n".join(lines)
    for found in _STRINGS_AND_COMMENTS.finditer(text):
        opening = re.match("\"{3}|'{3}|[\"']|", found[0])
        if opening and not found[0][opening.end() :].endswith(opening[0]):
            return text.count("\n", 0, found.start()) + 1
    return len(lines)


def _typing_hint(line: str) -> str:
    if line.startswith("```"):
        return "; the ``` lines belong to the page that this was copied from, so remove them"
    if line.count('"') % 2 and not _CURLY_AT_EITHER_END.search(line):
        return '; that line lacks a quote (")'
    if re.search("[“”„‘’]", line):
        return '; that line has curly quotes, and TOML needs straight ones (")'
    if re.search("[\u00a0\u202f\u200b]", line):
        return "; that line has a no-break or invisible space, and TOML needs plain ones"
    if re.match(r"\s*[\w-]*[^\W\x00-\x7f][\w-]*\s*=", line):
        return '; a name with accents needs quotes before the =, as in "kút" = [1, 2]'
    return ""


def is_whole(value: object, low: int | None = None, high: int | None = None) -> TypeGuard[int]:
    if type(value) is not int:
        return False
    return (low is None or value >= low) and (high is None or value <= high)


def not_a_number(value: object) -> str:
    """The end of a message about a value that should have been a whole number."""
    is_quoted = isinstance(value, str) and value.strip().isdecimal()
    hint = "; a number has no quotes" if is_quoted else ""
    return f"not {quoted(value)}{hint}"


def fold(name: str) -> str:
    """A name in the form in which names are compared: trimmed, lower case and NFC."""
    return unicodedata.normalize("NFC", name.strip().lower())


def key_problems(
    source: str, table: Table, required: Collection[str], optional: Collection[str] = ()
) -> list[str]:
    """Warn of unknown keys, and list the missing ones and a wrong `format`."""
    known = [*required, *optional]
    unknown = [key for key in table if key not in known]
    for key in unknown[:_MOST_WARNINGS]:
        warn(f"{source}: unknown key {quoted(key)}{did_you_mean(key, known, cutoff=0)}")
    if len(unknown) > _MOST_WARNINGS:
        warn(f"{source}: {len(unknown) - _MOST_WARNINGS} more keys are unknown")
    problems = [_missing_key(key, table) for key in required if key not in table]
    if "format" in required and not is_whole(table.get("format", FORMAT), FORMAT, FORMAT):
        problems.append(f"format: must be {FORMAT}, {not_a_number(table['format'])}")
    return problems


def _missing_key(key: str, table: Table) -> str:
    """Whatever is typed at the end of a file belongs to its last [table]."""
    for name, inner in table.items():
        if isinstance(inner, dict) and key in inner:
            return f"{key}: this key is missing; put it above [{name}], as one below does not count"
    return f'{key}: this key is missing; add "{key} = ..."'


def _key_limit_problem(text: str) -> str | None:
    """Before parsing: `tomllib` needs time and memory by the square of a key's dotted parts."""
    bare = _STRINGS_AND_COMMENTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    if found := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, found.start()) + 1
        return f"line {line} has a key of too many dotted parts; the limit is {MOST_KEY_PARTS}"
    return None


def _value_limit_problem(value: object, depth: int = 0) -> str | None:
    if isinstance(value, dict | list):
        if depth == DEEPEST:
            return f"its lists and tables are nested too deeply; the limit is {DEEPEST}"
        inside = itertools.chain(value, value.values()) if isinstance(value, dict) else value
        return next(filter(None, (_value_limit_problem(item, depth + 1) for item in inside)), None)
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        return f"it holds a number of too many digits; the limit is {MOST_DIGITS}"
    if isinstance(value, str) and len(value) > MOST_ACCENTS and not value.isascii():
        # Unicode normalisation sorts the accents of one letter, in time by their square.
        runs = itertools.groupby(value, lambda c: unicodedata.category(c)[0] == "M")
        if any(is_accent and len(list(run)) > MOST_ACCENTS for is_accent, run in runs):
            return f"it holds a letter with too many accents; the limit is {MOST_ACCENTS}"
    return None
