"""What is in memory when. A module stays once it is loaded, unless it is listed here."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# By the start of their names. No module that stays may import one of these at its top.
_LIBRARY = "adafruit_display_text"
_MODES = "fuss_firmware.modes."
_SCREENS = ("fuss_firmware.screens.", _MODES)
_MENUS = (
    "fuss_firmware.ui.dialogs",
    "fuss_firmware.ui.key_legend",
    "fuss_firmware.ui.menu",
    "fuss_firmware.ui.page",
    "fuss_firmware.ui.popup",
    "fuss_firmware.ui.spinner",
    "fuss_firmware.ui.save_warnings",
    "fuss_firmware.game.medals",
    "fuss_firmware.game.setup",
    "fuss_firmware.saves.progress",
)
_PLAY = (
    "fuss_firmware.play.effects.",
    "fuss_firmware.play.prompts.",
    "fuss_firmware.play.review.",
    "fuss_firmware.play.",
)
_EXTRAS = (
    "fuss_firmware.play.effects.",
    "fuss_firmware.play.prompts.",
    "fuss_firmware.play.review.",
    "fuss_firmware.runtime.sleep",
    "fuss_firmware.game.capture_causes",
    _LIBRARY + ".",
    "fuss_engine.coach.weights.",
    "fuss_engine.coach.",
    "fuss_firmware.hardware.panel",
    "fuss_firmware.assets.puzzle_tables",
    "fuss_firmware.saves.score_entry",
    "fuss_firmware.saves.format_1",
    "fuss_firmware.game.last_game",
    "fuss_firmware.saves.losses",
    "fuss_firmware.game.replay",
)

_WORDS_TO_WIPE = 200  # about half the stack
_ROOM_TO_SPARE = 38_000  # for a page with its pictures, and to compile a module beside it

LABELS = "adafruit_display_text.label"

# What to load while the player is idle, so that the next screen need not wait for it.
BESIDE_LABELS = (
    "fuss_firmware.game.state",
    "fuss_engine.odds",
    "fuss_firmware.play.board_view",
    "fuss_firmware.play.stage",
)
FOR_PLAY = BESIDE_LABELS + (
    "fuss_firmware.play.options",
    "fuss_firmware.play.aim",
    "fuss_firmware.play.turns",
    "fuss_firmware.play.mode",
)
FOR_ENDING = (
    "fuss_firmware.ui.page",
    "fuss_firmware.game.medals",
    "fuss_firmware.saves.progress",
)
FOR_MENUS = (
    "fuss_firmware.ui.save_warnings",
    "fuss_firmware.game.medals",
    "fuss_firmware.game.setup",
)


def claim_heap() -> object:
    """CircuitPython grows its heap in separate pieces, and only after collecting in vain.

    One large list makes it one large piece, which stays for as long as the result is kept.
    At four bytes an item it takes 88%, and leaves the rest for the display and for USB.
    """
    room = [None] * (gc.mem_free() * 22 // 100)  # type: ignore[attr-defined]
    room.clear()
    room.extend([None] * 8)  # a piece with only its first block in use is taken for empty
    return room


def wipe_stack() -> None:
    """A call's arguments lie on the chip's stack, so these overwrite what earlier calls left.

    A frame has words that are never set. The collector takes what it finds there for pointers,
    and could keep a whole page alive for as long as that frame lasts.
    """
    max(*(0,) * _WORDS_TO_WIPE)


def load(name: str) -> Any:
    if name == LABELS and name not in sys.modules:
        _unload(_PLAY)  # as .py, compiling it takes more heap than anything else in the game
    __import__(name)
    return sys.modules[name]


def load_ahead(name: str) -> None:
    if not _is_short_of_room():
        load(name)


def _is_short_of_room() -> bool:
    """Then nothing is kept merely to save time. The simulator has no heap, and reports 0."""
    return bool(0 < gc.mem_free() < _ROOM_TO_SPARE)  # type: ignore[attr-defined]


def is_mode(screen: str) -> bool:
    return screen.startswith(_MODES)


def make_way_for(screen: str) -> None:
    _unload(_SCREENS + _EXTRAS + (_MENUS if is_mode(screen) else ()))
    if not is_mode(screen) and _is_short_of_room():
        _unload(_PLAY)


def drop_extras() -> None:
    _unload(_EXTRAS)


def extra(name: str) -> Any:
    """Load a module during play, in place of the last one."""
    if name not in sys.modules:
        _unload(_EXTRAS + _MENUS)
    return load(name)


def _unload(listed: tuple[str, ...]) -> None:
    """It takes next to no memory, for it is called when there is least."""
    for start in listed:
        package, _, stem = start.rpartition(".")
        parent = sys.modules.get(package)
        for leaf in list(parent.__dict__) if parent else ():
            if leaf.startswith(stem) and package + "." + leaf in sys.modules:
                del sys.modules[package + "." + leaf]
                delattr(parent, leaf)
        if package == _LIBRARY:
            sys.modules.pop(package, None)
    gc.collect()
