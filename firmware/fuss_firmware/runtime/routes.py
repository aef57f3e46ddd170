"""Where to go next. Each screen returns a route, and the runner follows it."""

from __future__ import annotations

from fuss_firmware.built import MODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Final

    Route = tuple[Any, ...]  # a module's name, and the arguments of its `show`

# For `go("initials")`, what follows the score.
# 0 is the title, and 1 or 2 a new game for that many players.
AGAIN: Final = 3
PRACTICE: Final = 4
TOUR: Final = 5


def go(screen: str, *arguments: int) -> Route:
    """To the module of this name in screens/ or modes/.

    Each argument must fit in a byte, so that a restart can store the route.
    """
    package = "fuss_firmware.modes." if screen in MODES else "fuss_firmware.screens."
    return (package + screen,) + arguments


def after_scores(then: int) -> Route:
    """To the title, or to the choice of a game that was waiting for the last one's score."""
    return go("tour") if then == TOUR else go("new_game", then) if then else go("title")
