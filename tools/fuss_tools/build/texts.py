"""Texts, wrapped to a screen and encoded in its font."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import fuss_firmware
from fuss_firmware.assets.formats import WIDEST_TEXT
from fuss_tools.art.font import encode, glyph_size
from fuss_tools.build.packing import chunks
from fuss_tools.devices import Screen
from fuss_tools.errors import FussError
from fuss_tools.files.languages import Language, languages
from fuss_tools.files.reading import read_toml

_WORD = r" *(?:[Ⓐ→] (?=[Ⓐ→]))*[^ ]+"  # two presses stay on one line, or they would read as one
ON_THE_PAGE = "_web"  # ends the name of a twin that takes a text's place there
_FOR_TOUCH = ("touch.",)
_FOR_THE_PAGE = ("challenge.", "tonight.")


@dataclass(frozen=True)
class TextFile:
    """One block for each language, in which a text has the same place."""

    content: bytes
    places: dict[str, int]
    block_size: int


def language_text(language: Language) -> str:
    """The name under which every block holds this language's own name."""
    return f"languages.{language.code}"


@cache
def text_file(screen: Screen) -> TextFile:
    blocks, places = [b""] * len(languages()), {}
    rows = {
        name: [_fitted(language, name, screen) for language in languages()]
        for name in languages()[0].texts
        if _is_wanted(name, screen)
    }
    for language in languages():
        rows[language_text(language)] = [rows["language.name"][language.number]] * len(blocks)
    for name, versions in rows.items():
        places[name], size = len(blocks[0]), 2 + max(map(len, versions))
        for number, text in enumerate(versions):
            blocks[number] += chunks([text]).ljust(size, b"\0")
    return TextFile(b"".join(blocks), places, len(blocks[0]))


def _is_wanted(name: str, screen: Screen) -> bool:
    if name.startswith(_FOR_TOUCH):
        return screen.touch
    return screen.web if name.startswith(_FOR_THE_PAGE) else not name.endswith(ON_THE_PAGE)


@cache
def _room(name: str, measure: str) -> int:
    """The "rows" or the "columns" that text_room.toml allows a text, or 0."""
    patterns = _room_file()[measure]
    return next((patterns[key] for key in patterns if fnmatchcase(name, key)), 0)


@cache
def _room_file() -> dict[str, dict[str, int]]:
    return read_toml(Path(fuss_firmware.__file__).with_name("text_room.toml"))


def _fitted(language: Language, name: str, screen: Screen) -> bytes:
    rows = _room(name, "rows")
    if screen.web and name + ON_THE_PAGE in language.texts:
        name += ON_THE_PAGE
    try:
        return b"\t".join(
            paragraph(text, screen, rows) if rows else line(text, _room(name, "columns"))
            for text in language.texts[name].split("\t")
        )
    except ValueError as error:
        raise FussError(f"{language.code}.toml: {name}: {error} (see text_room.toml)") from error


def paragraph(text: str, screen: Screen, rows: int) -> bytes:
    columns = min(screen.width // glyph_size(screen.small)[0], WIDEST_TEXT)
    lines = [line for part in text.split("\n") for line in _wrap(part, columns)]
    if len(lines) > rows:
        raise ValueError(f"{text!r} takes {len(lines)} rows of {columns}, and has {rows}")
    return b"\n".join(line(part, columns) for part in lines)


def _wrap(text: str, columns: int) -> Iterator[str]:
    """textwrap would count an icon by the length of its name."""
    current = ""
    for word in re.findall(_WORD, text):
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
