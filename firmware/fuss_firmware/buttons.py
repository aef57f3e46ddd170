"""The buttons by name and number. Device files, the firmware and the laptop all use these."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

NAMES = ("up", "right", "down", "left", "a", "b", "x", "y", "info")
UP: Final = 0
RIGHT: Final = 1
DOWN: Final = 2
LEFT: Final = 3
A: Final = 4
B: Final = 5
X: Final = 6
Y: Final = 7
INFO: Final = 8
CLOCKWISE: Final = 9
ANTICLOCKWISE: Final = 10
# Commands in play: what X and Y stand for, and going ahead with what is aimed.
JUMP: Final = 11
PASS: Final = 12
NO_PASS: Final = 13
TIP: Final = 14
LOOK: Final = 15
GO: Final = 16
TAP: Final = 17  # see touch/

ANY_BUTTON = range(ANTICLOCKWISE + 1)
DIRECTIONS = (UP, RIGHT, DOWN, LEFT)
LIST_BUTTONS = (UP, DOWN, CLOCKWISE, ANTICLOCKWISE, A, B)
FORM_BUTTONS = (UP, DOWN, CLOCKWISE, ANTICLOCKWISE, A, B, LEFT, RIGHT)


def step_of(button: int | None) -> int:
    """1 for a press that means "the next one", -1 for "the one before", and otherwise 0."""
    if button in (RIGHT, DOWN, CLOCKWISE):
        return 1
    return -1 if button in (LEFT, UP, ANTICLOCKWISE) else 0
