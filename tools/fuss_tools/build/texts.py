"""Texts, wrapped to a screen and encoded in its font."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import fuss_firmware
from fuss_tools.art.font import encode, glyph_size
from fuss_tools.build.packing import LANGUAGES, chunks
from fuss_tools.devices import Screen
from fuss_tools.typed_files import Table

_WIDEST_TEXT = 28  # as in fuss_firmware.ui.page, which only the device can import


def text_sections() -> dict[str, Table]:
    path = Path(fuss_firmware.__file__).with_name("texts.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


def paragraph(text: str, screen: Screen, rows: int) -> bytes:
    columns = min(screen.width // glyph_size(screen.mono)[0], _WIDEST_TEXT)
    lines = [line for part in text.split("\n") for line in _wrap(part, columns)]
    if len(lines) > rows:
        raise ValueError(f"{text!r} takes {len(lines)} rows of {columns}, and has {rows}")
    return b"\n".join(line(part, columns) for part in lines)


def _wrap(text: str, columns: int) -> Iterator[str]:
    """textwrap would count an icon by the length of its name."""
    current = ""
    for word in re.findall(r" *[^ ]+", text):
        if current and len(encode(current + word)) > columns:
            yield current
            current, word = "", word.lstrip()
        current += word
    yield current


def line(text: str, columns: int) -> bytes:
    encoded = encode(text)
    if len(encoded) > columns:
        raise ValueError(f"{text!r} takes {len(encoded)} columns, and has {columns}")
    return encoded


def _entry(entry: Table, language: str, screen: Screen) -> bytes:
    value = entry["both"] if "both" in entry else entry[language]
    return b"\t".join(
        paragraph(text, screen, entry["rows"]) if "rows" in entry else line(text, entry["columns"])
        for text in (value if isinstance(value, list) else [value])
    )


def text_files(screen: Screen) -> dict[str, bytes]:
    def section(entries: Table, language: str) -> bytes:
        parts = (f"\0{key}\1".encode() + _entry(entries[key], language, screen) for key in entries)
        return b"".join(parts) + b"\0"

    return {
        f"fuss/texts/{name}.bin": chunks(section(entries, language) for language in LANGUAGES)
        for name, entries in text_sections().items()
    }
