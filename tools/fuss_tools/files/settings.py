"""The firmware's settings.toml, as the laptop reads it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import fuss_firmware
from fuss_tools.errors import FussError
from fuss_tools.files.languages import languages
from fuss_tools.files.reading import is_whole, read_toml


@dataclass(frozen=True)
class Setting:
    byte: int
    choices: dict[str, int]
    default: str

    def number(self, choice: str) -> int:
        return list(self.choices).index(choice)


@cache
def settings() -> dict[str, Setting]:
    """In the order of their menu."""
    path = Path(fuss_firmware.__file__).with_name("settings.toml")
    rows = read_toml(path)
    codes = {language.code: language.number for language in languages()}
    rows["language"] = {**rows.get("language", {}), "choices": codes}
    for name, row in rows.items():
        if problem := _problem(row):
            raise FussError(f"{path}: {name} {problem}")
    if free := set(range(len(rows))) - {row["byte"] for row in rows.values()}:
        raise FussError(f"{path}: each setting needs a byte of its own, and {min(free)} is free")
    return {name: Setting(**row) for name, row in rows.items()}


def _problem(row: object) -> str:
    if not isinstance(row, dict) or row.keys() != {"byte", "default", "choices"}:
        return "needs a byte, a default and its choices, and nothing else"
    if not is_whole(row["byte"]):
        return "needs a whole number as its byte"
    if not isinstance(row["choices"], dict) or row["default"] not in list(row["choices"]):
        return "needs a table of choices that holds its default"
    return ""


def settings_record(**chosen: str) -> bytes:
    """As a save holds them, such as settings_record(speed="fast")."""
    record = bytearray(len(settings()))
    for name in settings() | chosen:
        setting = settings()[name]
        record[setting.byte] = setting.number(chosen.get(name, setting.default))
    return bytes(record)


def choice_in(record: bytes, name: str) -> int:
    setting = settings()[name]
    is_stored = setting.byte < len(record) and record[setting.byte] < len(setting.choices)
    return record[setting.byte] if is_stored else setting.number(setting.default)
