"""The words of the kit, in one language."""

import tomllib
from pathlib import Path

LANGUAGES = ("en", "hu")


class Texts:
    def __init__(self, language: str) -> None:
        self.language = language
        source = Path(__file__).with_name("texts.toml").read_text(encoding="utf-8")
        self._sections = tomllib.loads(source)

    def __call__(self, key: str, **values: object) -> str:
        """The text under "section.name", with its {fields} filled in."""
        section, name = key.split(".")
        return str(self._sections[section][name][self.language]).format(**values)
