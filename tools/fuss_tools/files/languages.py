"""The language files, which hold every word of the game, the paper game and the web page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import fuss_firmware
from fuss_tools.errors import FussError
from fuss_tools.files.reading import is_whole, read_toml

_FOLDER = Path(fuss_firmware.__file__).with_name("languages")


@dataclass(frozen=True, eq=False)
class Language:
    """Texts are keyed by dotted name. A list of alternatives is one text, with tabs between."""

    code: str
    number: int
    texts: dict[str, str]
    paper: dict[str, str]
    web: dict[str, str]
    boards: dict[str, str]  # names for the boards that come with the game, by file


@cache
def languages() -> tuple[Language, ...]:
    """By number. The first is English, which says what texts there are."""
    found = sorted(map(_read, _FOLDER.glob("[a-z]*.toml")), key=lambda language: language.number)
    for number, language in enumerate(found):
        if language.number != number:
            raise FussError(f"{language.code}.toml: language.number must be {number}")
        _check_against_english(language.code, found[0].texts, language.texts)
        _check_against_english(language.code, found[0].paper, language.paper)
        _check_against_english(language.code, found[0].web, language.web)
    return tuple(found)


def find_language(code: str) -> Language:
    return next(language for language in languages() if language.code == code)


def _read(path: Path) -> Language:
    table = read_toml(path)
    for section in ("language", "paper", "web"):
        if not isinstance(table.get(section), dict):
            raise FussError(f"{path}: the section [{section}] is missing")
    number = table["language"].pop("number", None)
    if not is_whole(number):
        raise FussError(f"{path}: language.number must be a whole number")
    paper, web = (dict(_flattened(path, table.pop(section))) for section in ("paper", "web"))
    boards = table.pop("boards", {})
    return Language(path.stem, number, dict(_flattened(path, table)), paper, web, boards)


def _flattened(path: Path, table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(path, value, f"{prefix}{key}.")
            continue
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise FussError(f"{path}: {prefix}{key} must be a text in quotes")
        yield prefix + key, "\t".join(texts)


def _check_against_english(code: str, english: dict[str, str], texts: dict[str, str]) -> None:
    def placeholders(text: str) -> list[str]:
        return re.findall(r"%\d*[ds]", text)

    for name in english | texts:
        if name not in texts or name not in english:
            fault = "is missing" if name in english else "is not in the English file"
            raise FussError(f"{code}.toml: the text {name} {fault}")
        if placeholders(texts[name]) != placeholders(english[name]):
            raise FussError(
                f"{code}.toml: {name} must have {placeholders(english[name])}, in that order"
            )
