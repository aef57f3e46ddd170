"""What `fuss build` has put on this drive, by name: texts, pictures, settings and lessons.

Each name is looked up in a file (`fuss_tools.build.names` writes it). A usual build does that
beforehand for every name in quotes, and leaves this module out unless one is not in quotes.
"""

from __future__ import annotations

import json
from binascii import crc32

from fuss_firmware import drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_names = open(drive.NAMES_FILE, "rb")  # noqa: SIM115 - for as long as the game runs


def _look_up(kind: str, name: str) -> Any:
    """The file is a hash table: where each of 256 buckets starts, and then each as JSON."""
    key = kind + " " + name
    _names.seek(2 * (crc32(key.encode()) % 256))
    _names.seek(int.from_bytes(_names.read(2), "little"))
    return _frozen(json.loads(drive.read_chunk(_names))[key])


def _frozen(value: Any) -> Any:
    return tuple([_frozen(item) for item in value]) if isinstance(value, list) else value


SMALL: bool = _look_up("flag", "small")  # the small font and the small pieces
TINY: bool = _look_up("flag", "tiny")  # also just one line beside the map, as at 128x64
MONO: bool = _look_up("flag", "mono")  # black and white
READABLE: bool = _look_up("flag", "readable")  # the modules are those of the repository
TOUCH: bool = _look_up("flag", "touch")  # it takes taps and typing: on the page, and in a window
WEB: bool = _look_up("flag", "web")  # it runs on the web page

LANGUAGE_SIZE: int = _look_up("table", "language_size")  # in the file of texts
BUTTON_SYMBOLS = bytes(_look_up("table", "button_symbols"))  # by button
MODES: tuple[str, ...] = _look_up("table", "modes")  # the modules in modes/
SETTING_DEFAULTS = bytes(_look_up("table", "setting_defaults"))
SETTING_VALUES: tuple[tuple[int, ...], ...] = _look_up("table", "setting_values")  # by byte, choice


def text_id(name: str) -> int:
    """A text of the language files, as "section.key", to `translate` later."""
    return int(_look_up("text", name))


def text_ids(section: str, keys: str) -> tuple[int, ...]:
    """Several of one section. Spaces part the `keys`."""
    return tuple([text_id(section + "." + key) for key in keys.split()])


def glyphs(symbols: str) -> bytes:
    """Text that is the same in every language, in the font's code."""
    return bytes([_look_up("glyph", symbol) for symbol in symbols])


def picture(name: str) -> int:
    """A sprite sheet, for `sprites.load`."""
    return int(_look_up("picture", name))


def tile(name: str) -> int:
    """The first of a run of tiles, as "sheet.run"."""
    return int(_look_up("tile", name))


def setting(name: str) -> int:
    """The byte of a row of settings.toml."""
    return int(_look_up("setting", name))


def table(name: str) -> Any:
    """Tuples that one screen needs. `fuss_tools.build.names` says what each holds."""
    return _look_up("table", name)
