"""The buttons by name and number. Device files, the firmware and the laptop all use these."""

from __future__ import annotations

NAMES = ("up", "right", "down", "left", "a", "b", "x", "y", "info")
UP, RIGHT, DOWN, LEFT, A, B, X, Y, INFO, TURN_ON, TURN_BACK = range(11)
JUMP, PASS, NO_PASS, TIP, LOOK = range(11, 16)  # what X and Y stand for in play

ANY_BUTTON = range(TURN_BACK + 1)
DIRECTIONS = (UP, RIGHT, DOWN, LEFT)
LIST_BUTTONS = (UP, DOWN, TURN_ON, TURN_BACK, A, B)
FORM_BUTTONS = (UP, DOWN, TURN_ON, TURN_BACK, A, B, LEFT, RIGHT)


def step_of(button: int | None) -> int:
    """1 for a press that means "the next one", -1 for "the one before", and otherwise 0."""
    if button in (RIGHT, DOWN, TURN_ON):
        return 1
    return -1 if button in (LEFT, UP, TURN_BACK) else 0
