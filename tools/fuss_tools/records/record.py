"""A game as a starting position and its turns, and the words that records use for them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fuss_engine.rules import ALARM, JUMP, KIND, MOVE, SPACE, Position
from fuss_tools.boards.plan import Plan

COLOURS = ("red", "yellow", "green", "blue", "black", "white")
ROLLS = (*COLOURS, "all", "none")
ACTION_WORDS = {MOVE: "move", JUMP: "jump", ALARM: "alarm"}

Step = tuple[list[int], int, int]


@dataclass(frozen=True)
class Turn:
    """In the engine's numbers. `roll` is None only for an action that ends the game."""

    action: int
    passed: int | None = None
    roll: int | None = None
    order: tuple[int, ...] = ()

    def play(self, position: Position) -> list[Step]:
        position.act(self.action)
        if self.passed is not None:
            position.hand_over(self.passed)
        return [] if self.roll is None else position.wake(self.roll, self.order)


@dataclass
class Record:
    plan: Plan
    start: Position
    turns: list[Turn] = field(default_factory=list)

    def replay(self) -> Iterator[tuple[Position, Turn, list[Step], Position]]:
        """Each turn, with the position before it, the aliens' steps and the position after."""
        position = self.start
        for turn in self.turns:
            before, position = position, position.copy()
            yield before, turn, turn.play(position), position

    def end(self) -> Position:
        position = self.start.copy()
        for turn in self.turns:
            turn.play(position)
        return position


def action_text(plan: Plan, action: int) -> str:
    word = ACTION_WORDS[action & KIND]
    return word if action & KIND == ALARM else f"{word} {plan.names[action & SPACE]}"


def turn_text(plan: Plan, turn: Turn) -> str:
    parts = [action_text(plan, turn.action)]
    if turn.passed is not None:
        parts.append(f"pass {COLOURS[turn.passed]}")
    if turn.roll is not None:
        parts.append(" ".join(ROLLS[word] for word in (turn.roll, *turn.order)))
    return ", ".join(parts)
