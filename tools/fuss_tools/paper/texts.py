"""The texts of the paper game, in one language."""

from fuss_tools.files.languages import find_language, languages

LANGUAGES = tuple(language.code for language in languages())


class Texts:
    def __init__(self, language: str) -> None:
        self.language = language
        self._texts = find_language(language).paper

    def __call__(self, key: str, **values: object) -> str:
        """The text under "section.name", with its {fields} filled in."""
        return self._texts[key].format(**values)
