"""The firmware's settings.toml, as the laptop reads it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import fuss_firmware
from fuss_tools.errors import FussError
from fuss_tools.languages import languages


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
    rows = tomllib.loads(path.read_text(encoding="utf-8"))
    rows["language"]["choices"] = {language.code: language.number for language in languages()}
    if sorted(row["byte"] for row in rows.values()) != list(range(len(rows))):
        raise FussError(f"{path}: each setting needs a byte of its own, from 0 to {len(rows) - 1}")
    return {name: Setting(**row) for name, row in rows.items()}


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
