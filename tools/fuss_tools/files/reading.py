"""Reading the files that people type: any usual encoding, and messages that name the place."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeGuard

from fuss_tools.errors import FussError, did_you_mean, quoted, warn
from fuss_tools.files import toml_limits
from fuss_tools.files.inputs import read_bytes

FORMAT = 1
LARGEST_FILE = 1_000_000
_MOST_WARNINGS = 20
_CURLY_AT_EITHER_END = re.compile(r"[=\[,]\s*[“”„‘’]|[“”‘’]\s*([,\]]|$)")  # of a value

Table = dict[str, Any]


def read_source(path: Path) -> bytes:
    return read_bytes(path, LARGEST_FILE, "one that is typed")


def read_text(path: Path) -> str:
    raw = read_source(path)
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise FussError(f"{path}: line {line} is not UTF-8 or UTF-16; save it as UTF-8") from error
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if raw[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if raw[:1] == b"\0" else "utf-8"


def read_toml(path: Path) -> Table:
    """The file's table, unless it comes from a newer release."""
    text = read_text(path)
    if not text.strip():
        raise FussError(f"{path}: the file is empty")
    if problem := toml_limits.text_problem(text):
        raise FussError(f"{path}: {problem}")
    try:
        table = tomllib.loads(text)
    except RecursionError as error:
        raise FussError(f"{path}: not valid TOML: its brackets are nested too deeply") from error
    except ValueError as error:
        raise FussError(f"{path}: not valid TOML: {_explained(text, error)}") from error
    if problem := toml_limits.value_problem(table):
        raise FussError(f"{path}: {problem}")
    version = table.get("format")
    if is_whole(version) and version > FORMAT:
        raise FussError(f"{path}: format {version} comes from a newer release; update FUSS")
    return table


def _explained(text: str, error: ValueError) -> str:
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
    for found in toml_limits.STRINGS_AND_COMMENTS.finditer(text):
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
    return f"not {quoted(value)}" + "; a number has no quotes" * is_quoted


def fold(name: str) -> str:
    """The one spelling of a name: lower case, with accents joined to their letters."""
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
    problems = [
        f'{key}: this key is missing; add "{key} = ..."' for key in required if key not in table
    ]
    if "format" in required and not is_whole(table.get("format", FORMAT), FORMAT, FORMAT):
        problems.append(f"format: must be {FORMAT}, {not_a_number(table['format'])}")
    return problems
