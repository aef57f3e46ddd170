"""What `fuss build` fills in (`fuss_tools.build.names`). There is no such module on the device.

The build puts a literal in place of each use, and refuses a name that it does not know. It does
the same with the name in `say("section.key")`.
"""

from types import ModuleType
from typing import Any, TypeAlias

# A screen's module and its arguments. These are bytes, so that a restart can store them.
Next: TypeAlias = tuple[Any, ...]

def go(screen: str, *arguments: int) -> Next:
    """The module of this name in screens/ or modes/, whose `show` the runner is to call."""

def text(name: str) -> int:
    """A text of the language files, for `say`."""

def texts(section: str, constants: ModuleType) -> dict[int, int]:
    """A section's texts, each under the value of the constant that has its name."""

def glyphs(symbols: str) -> bytes:
    """Text that is the same in every language, in the font's code."""

def picture(name: str) -> int:
    """A sprite sheet, for `sheet.load`."""

def tile(name: str) -> int:
    """The first tile of a run, named "sheet.run"."""

def setting(name: str) -> int:
    """A row of settings.toml."""

SMALL: bool  # the small font and the small pieces
BRIEF: bool  # also one line beside the map, and no room for ornament
ONE_BIT: bool  # black and white

BUTTON_SYMBOLS: bytes  # by button

TEXTS_SIZE: int  # of one language, in the file of texts
SIX_BUTTON_TEXTS: dict[int, int]  # for each text that has one, its twin whose name ends in _six
LANGUAGE_PROMPT: bytes
LANGUAGE_NAMES: tuple[int, ...]
HELP_PAGES: tuple[tuple[int, int], ...]  # heading and text
TITLE_ROWS: tuple[tuple[int, Next], ...]  # each screen or mode that has a label under [title]
DEMO_GAMES: tuple[tuple[bytes, bytes, bytes], ...]  # a board's id, the actions and the rolls
LESSONS: tuple[tuple[int, int, int], ...]  # title, place in the file of lessons, and id

SETTING_DEFAULTS: bytes
SETTING_VALUES: tuple[tuple[int, ...], ...]  # by byte, then by choice
SETTING_ROWS: tuple[tuple[int, int, int, tuple[int, ...]], ...]  # byte, label, note, choices
