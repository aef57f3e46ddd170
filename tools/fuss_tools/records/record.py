"""A game as a starting position and its turns, and a turn's text: writing, reading, checking."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fuss_engine import rules
from fuss_engine.rules import ALARM, JUMP, KIND, MOVE, SPACE, Position
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, did_you_mean, quoted
from fuss_tools.files.reading import fold

COLOURS = ("red", "yellow", "green", "blue", "black", "white")
ROLLS = (*COLOURS, "all", "none")
ACTION_WORDS = {MOVE: "move", JUMP: "jump", ALARM: "alarm"}

Choice = tuple[int, int | None]  # an action, and an alien to pass
Step = tuple[list[int], int, int]  # a group of aliens, and the spaces that it leaves and reaches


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


def read_turn(plan: Plan, position: Position, text: object) -> Turn:
    """The turn that `text` describes, if it is legal in `position`."""
    if not isinstance(text, str):
        raise FussError(f'must be text such as "alarm, red", not {quoted(text)}')
    if position.outcome == rules.DAWN:
        raise FussError("the game is already over, as dawn has come (setup.dawn)")
    if position.outcome != rules.PLAYING:
        raise FussError("the game is already over, so no turn can follow")
    first, *rest = (part.split() for part in fold(text).split(","))
    action = _read_action(plan, position, first)
    acted = position.after(action)
    if acted.outcome != rules.PLAYING:
        if rest:
            raise FussError("this action ends the game, so it must stand alone, with no roll")
        return Turn(action)
    passed = None
    if rest and rest[0][:1] == ["pass"]:
        passed = _read_pass(acted, rest.pop(0)[1:])
        acted.hand_over(passed)
    if not rest or not rest[0]:
        raise FussError('the roll is missing; add a comma and a colour, "all" or "none"')
    if len(rest) > 1:
        raise FussError("a turn is ACTION, then one pass at most, then one ROLL")
    return Turn(action, passed, *_read_roll(acted, rest[0]))


def read_space(plan: Plan, name: object) -> int:
    if isinstance(name, str) and fold(name) in plan.names:
        return plan.names.index(fold(name))
    raise FussError(f"the board has no space {quoted(name)}{did_you_mean(str(name), plan.names)}")


def read_colour(position: Position, word: str) -> int:
    colours = COLOURS[: len(position.aliens)]
    if fold(word) not in colours:
        raise FussError(f"{quoted(word)} is not an alien of this game: {', '.join(colours)}")
    return colours.index(fold(word))


def _read_action(plan: Plan, position: Position, words: list[str]) -> int:
    kinds = {word: kind for kind, word in ACTION_WORDS.items()}
    here = position.players[position.mover]
    kind = kinds.get(words[0]) if words else None
    if kind is None or len(words) != (1 if kind == rules.ALARM else 2):
        raise FussError(
            f'{quoted(" ".join(words))} is not an action; write "move SPACE", "jump SPACE" or '
            '"alarm", and a comma before the roll'
        )
    space = here if kind == rules.ALARM else read_space(plan, words[1])
    if kind + space not in position.legal_actions():
        raise FussError(_why_illegal(plan, position, kind, space))
    return kind + space


def _why_illegal(plan: Plan, position: Position, kind: int, space: int) -> str:
    here = position.players[position.mover]
    origin, target = quoted(plan.names[here]), quoted(plan.names[space])
    level = position.level(here)
    if kind == rules.ALARM:
        cause = "it is already at level 6" if here < plan.reds else "it is not a red space"
        return f"no alarm can be raised on {origin}: {cause}"
    if space == here:
        return f"the player is already on {origin}, and may not wait"
    if kind == rules.MOVE:
        return f"cannot move to {target}: it is not a neighbour of {origin}"
    if level < rules.AWAKE_LEVEL:
        return f"cannot jump from {origin}: it is at level {level}, and a jump needs 2 or more"
    return f"cannot jump to {target}: it is at level {position.level(space)}, not {level}"


def _read_chaser(position: Position, word: str) -> int:
    alien = read_colour(position, word)
    if position.chasing[alien] != position.mover:
        raise FussError(f"{word} does not chase player {position.mover + 1}")
    return alien


def _read_pass(acted: Position, words: list[str]) -> int:
    if len(acted.players) == 1:
        raise FussError("only two players can pass an alien")
    if len(words) != 1:
        raise FussError('a pass names one colour, as in "pass red"')
    alien = _read_chaser(acted, words[0])
    if acted.is_resting(alien):
        raise FussError(f"cannot pass {words[0]}: it is resting")
    if not acted.can_pass():
        keep = "a player must keep one alien"
        if acted.house_rules.resting:
            keep += " that does not rest"
        cause = keep if acted.panic else "no panic token is left"
        raise FussError(f"cannot pass {words[0]}: {cause}")
    return alien


def _read_roll(acted: Position, words: list[str]) -> tuple[int, tuple[int, ...]]:
    word, *named = words
    if word not in ROLLS:
        hint = did_you_mean(word, ROLLS) or '; write a colour, "all" or "none"'
        raise FussError(f"{quoted(word)} is not a roll{hint}")
    if word != "all":
        if named:
            raise FussError(f'only "all" may be followed by colours, not {quoted(word)}')
        return (rules.NONE if word == "none" else _read_chaser(acted, word)), ()
    order: list[int] = []
    for colour in named:
        alien = _read_chaser(acted, colour)
        if acted.is_resting(alien):
            raise FussError(f'{colour} is resting, so it cannot follow "all"')
        if any(acted.aliens[alien] == acted.aliens[earlier] for earlier in order):
            raise FussError(f"the group of {colour} is named twice")
        order.append(alien)
    return rules.ALL, tuple(order)
