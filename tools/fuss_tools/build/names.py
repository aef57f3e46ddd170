"""What the names of `fuss_firmware/built.pyi` stand for, on one screen."""

from collections.abc import Collection, Mapping

from fuss_firmware import buttons
from fuss_tools.art.font import BUTTON_SYMBOLS, encode
from fuss_tools.build.demos import demo_games
from fuss_tools.build.lessons import lesson_file
from fuss_tools.build.pictures import art_file
from fuss_tools.build.texts import language_text, line, text_file
from fuss_tools.devices import Screen
from fuss_tools.errors import did_you_mean
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings, settings_record

_FOLDERS = ("fuss_firmware.screens.", "fuss_firmware.modes.")
_NARROWEST = 25
_SIX = "_six"


class UnknownNameError(Exception):
    pass


def _look_up(kind: str, name: str, known: Mapping[str, int]) -> int:
    if name not in known:
        raise UnknownNameError(f'there is no {kind} "{name}"{did_you_mean(name, known)}')
    return known[name]


class Names:
    """Each function of built.pyi is a method here, and each of its constants is in `facts`."""

    def __init__(self, screen: Screen, modules: Collection[str]) -> None:
        self._screen, self._modules = screen, modules

    def go(self, screen: str) -> str:
        for folder in _FOLDERS:
            if folder + screen in self._modules:
                return folder + screen
        raise UnknownNameError(f"there is no {screen}.py in screens/ or modes/")

    def text(self, name: str) -> int:
        return _look_up("text", name, text_file(self._screen).places)

    def texts(self, section: str, constants: Mapping[str, int]) -> dict[int, int]:
        return {
            _look_up("constant", key.upper(), constants): self.text(f"{section}.{key}")
            for key in self._keys(section)
        }

    def glyphs(self, symbols: str) -> bytes:
        try:
            return encode(symbols)
        except ValueError as error:
            raise UnknownNameError(str(error)) from error

    def picture(self, name: str) -> int:
        return _look_up("picture", name, art_file(self._screen).places)

    def tile(self, name: str) -> int:
        return _look_up("tile", name, art_file(self._screen).tiles)

    def setting(self, name: str) -> int:
        return _look_up("setting", name, {key: row.byte for key, row in settings().items()})

    def facts(self) -> dict[str, object]:
        screen, text = self._screen, self.text
        names = {
            module.rpartition(".")[2] for module in self._modules if module.startswith(_FOLDERS)
        }
        rows = [name for name in self._keys("title") if name in names]
        words = [language.texts["language.word"] for language in languages()]
        while len(" · ".join(words)) > _NARROWEST:
            words.pop()
        by_byte = sorted(settings().values(), key=lambda row: row.byte)
        return {
            "SMALL": screen.small,
            "BRIEF": screen.brief,
            "ONE_BIT": screen.mono,
            "BUTTON_SYMBOLS": encode("".join(BUTTON_SYMBOLS[name] for name in buttons.NAMES)),
            "TEXTS_SIZE": text_file(screen).block_size,
            "SIX_BUTTON_TEXTS": {
                text(name.removesuffix(_SIX)): text(name)
                for name in languages()[0].texts
                if name.endswith(_SIX)
            },
            "LANGUAGE_PROMPT": line(" · ".join(words), _NARROWEST),
            "LANGUAGE_NAMES": self._choices("language"),
            "HELP_PAGES": tuple(
                (text(f"help_heading.{page}"), text(f"help.{page}")) for page in self._keys("help")
            ),
            "TITLE_ROWS": tuple((text(f"title.{row}"), (self.go(row),)) for row in rows),
            "DEMO_GAMES": demo_games(),
            "LESSONS": lesson_file(screen).index,
            "SETTING_DEFAULTS": settings_record(),
            "SETTING_VALUES": tuple(tuple(row.choices.values()) for row in by_byte),
            "SETTING_ROWS": tuple(
                (row.byte, text(f"setting.{key}"), text(f"setting_note.{key}"), self._choices(key))
                for key, row in settings().items()
            ),
        }

    def _keys(self, section: str) -> list[str]:
        parts = (name.partition(".") for name in languages()[0].texts)
        if keys := [
            key for its_section, _, key in parts if its_section == section and _SIX not in key
        ]:
            return keys
        raise UnknownNameError(f"the language files have no [{section}]")

    def _choices(self, setting: str) -> tuple[int, ...]:
        if setting == "language":
            return tuple(self.text(language_text(language)) for language in languages())
        return tuple(self.text(f"choice.{choice}") for choice in settings()[setting].choices)
