"""What is in memory when. The whole game does not fit at once.

A module that is in no row of the table below is loaded when it is needed, and is unloaded at the
next change of screen, or when play needs another such module. So a new module needs no entry.
A module in a row may import at its top only those that stay at least as long.
"""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Final

# Names are under fuss_firmware, between spaces, each after those that it imports. A row is one
# string because that takes a third of the memory of a tuple.
ALWAYS = (
    " fuss_engine fuss_engine.board fuss_firmware buttons drive built settings"
    " assets assets.formats assets.sprites assets.boards assets.texts"
    " hardware hardware.keys hardware.lights hardware.sound"
    " saves saves.log saves.scores saves.contents saves.store game game.saved"
    " ui ui.canvas ui.style ui.line"
    " runtime runtime.memory runtime.routes runtime.console runtime.runner"
    " screens "
)
# From the first game on.
RULES = " fuss_engine.house_rules fuss_engine.rules fuss_engine.die fuss_engine.odds game.state "
# Outside play.
MENUS = (
    " ui.area ui.page ui.menu ui.dialogs ui.save_warnings assets.board_list"
    " saves.progress game.medals game.setup "
)
# In play, and outside it while there is room.
PLAY = (
    " hardware.light_patterns play play.board_view play.placement play.hud play.stage"
    " play.mode play.turns play.effects play.prompts modes "
)
# The same, but it is the first to make way if room is short, even in play.
AIMING = " play.marks play.options play.aim play.controls "
# While the player is asked before a first tip.
COACH = (
    " fuss_engine.coach fuss_engine.coach.survey fuss_engine.coach.evaluation play.coaches"
    " play.prompts.tip fuss_engine.coach.tips "
)

LABELS: Final = "adafruit_display_text.label"

# A module of any other package stays always.
_PACKAGES: Final = ("fuss_firmware", "fuss_engine", "fuss_device", "adafruit_display_text")
_FREE_IN_MENUS: Final = 38_000  # for a page with its pictures, and to compile a module beside it
# What only saves time must leave 40,000 bytes free. These add what each next step takes.
_FREE_TO_LOAD_AHEAD: Final = 45_000
_FREE_FOR_A_PAGE: Final = 51_000
_FREE_FOR_PICTURES: Final = 49_500
FREE_FOR_COACH: Final = 53_500  # to keep the aim beside it
FREE_FOR_ADVICE: Final = 52_000  # to keep the extras beside the coach
FREE_FOR_REVIEW: Final = 55_500
_FREE_TO_THINK: Final = 43_500
_FREE_FOR_A_PROMPT: Final = 48_500  # to keep the extras beside a prompt or an effect
# As .py the aim is slow to load again, so it makes way only if compiling needs the room.
_IS_MPY = __file__.endswith(".mpy")
_FREE_IN_PLAY = 46_500 if _IS_MPY else 30_000  # for an effect and its pictures
FREE_FOR_PAUSE = 51_000 if _IS_MPY else _FREE_IN_MENUS

_WORDS_TO_WIPE: Final = 200  # about half of Python's stack
_CALLS_TO_WIPE: Final = 40  # on the C stack, about as deep as eight calls in Python

_known_rows: dict[str, str] = {}


def load(name: str) -> Any:
    if name == LABELS and name not in sys.modules:
        keep_only(MENUS)  # as .py, compiling it takes more heap than anything else
    __import__(name)
    return sys.modules[name]


def load_in_play(name: str, room: int = _FREE_IN_PLAY) -> Any:
    """Load a module in place of the last one that play has called for."""
    if name not in sys.modules:
        _keep_if_room(AIMING, room, PLAY)
        drop_extras_below(_FREE_FOR_A_PROMPT)
    return load(name)


def load_coach(name: str) -> Any:
    """The last of its modules. It needs some room to think in."""
    if name not in sys.modules:
        load(name)
        _unload_aiming_below(_FREE_TO_THINK)
    return sys.modules[name]


def make_way_for_racer() -> None:
    """It is the largest coach."""
    unload("fuss_engine.coach.tips")
    keep_only(PLAY, COACH)


def make_way_for_review() -> None:
    """Nobody plays in a review, so it needs neither the turn loop nor the aim."""
    unload("fuss_firmware.play.turns")
    unload("fuss_firmware.play.mode")
    keep_only(PLAY)


def drop_extras_below(room: int) -> None:
    """Free what is quick to get back, if less than `room` is free. Only after a collection.

    A heap that is very low keeps it all, for it may lack the room to compile a module again.
    """
    if _has_less_than(room) and not is_low():
        unload("fuss_firmware.play.placement")
        _known_rows.clear()


def make_way_for_menu(after_play: bool) -> None:
    if after_play:
        _keep_if_room(PLAY, _FREE_IN_MENUS, MENUS)
    else:
        keep_only(MENUS, PLAY, AIMING)
        _unload_aiming_below(_FREE_FOR_A_PAGE)


def make_way_for_pictures() -> None:
    """For a page that takes more room than a menu."""
    _keep_if_room(PLAY, _FREE_FOR_PICTURES, MENUS)


def _unload_aiming_below(room: int) -> None:
    """Only after a collection or an import, for garbage would count as taken."""
    if _has_less_than(room):
        for name in list(sys.modules):
            if _row_of(name) == AIMING:
                unload(name)


def load_ahead(rows: str) -> str:
    """Load the first module of these rows if there is room, and return the rest."""
    name, _, rest = rows.lstrip().partition(" ")
    module = name if name.startswith("fuss_") else "fuss_firmware." + name
    if name and module not in sys.modules:
        gc.collect()
        if _has_less_than(_FREE_TO_LOAD_AHEAD):
            return ""
        _row_of(load(module).__name__)  # now, while there is time, and by the name that is kept
    return rest


def is_low() -> bool:
    """Then nothing is kept merely to save time."""
    return _has_less_than(_FREE_IN_MENUS)


def _has_less_than(room: int) -> bool:
    """The simulator has no heap, and reports 0."""
    return bool(0 < gc.mem_free() < room)  # type: ignore[attr-defined]


def keep_only(*rows: str) -> None:
    """And what stays always. It takes next to no memory, for it is called when there is least."""
    kept = (ALWAYS, RULES) + rows
    for name in list(sys.modules):
        if _row_of(name) not in kept:
            unload(name)
    gc.collect()


def _keep_if_room(row: str, room: int, *others: str) -> None:
    keep_only(row, *others)
    if _has_less_than(room):
        keep_only(*others)


def _row_of(name: str) -> str:
    if name in _known_rows:  # to search again at each change of screen would take 60 ms
        return _known_rows[name]
    is_foreign = name.partition(".")[0] not in _PACKAGES
    entry = " " + name.replace("fuss_firmware.", "") + " "
    for row in (ALWAYS, RULES, MENUS, PLAY, AIMING, COACH):
        if is_foreign or entry in row:
            _known_rows[name] = row
            return row
    return ""


def unload(name: str) -> None:
    sys.modules.pop(name, None)
    package, _, module = name.rpartition(".")
    if package in sys.modules and hasattr(sys.modules[package], module):
        delattr(sys.modules[package], module)


def wipe_stack() -> None:
    """Overwrite what earlier calls have left on the chip's two stacks.

    A frame has words that are never set. The collector takes what it finds there for pointers,
    and could keep a whole page or module alive for as long as that frame lasts.
    """
    max(*(0,) * _WORDS_TO_WIPE)  # a call's arguments lie on Python's stack
    nested: list[Any] = []
    for _ in range(_CALLS_TO_WIPE):
        nested = [nested]
    repr(nested)  # this recurses on the C stack
    while nested:  # or what that has left there would keep the whole chain
        nested = nested.pop()
