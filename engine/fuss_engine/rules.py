"""A position and the rules that change it. Chance is an input: the caller supplies each roll.

A turn is `act`, then at most one `hand_over`, then `wake`, unless the action ended the game.
"""

from __future__ import annotations

from fuss_engine.house_rules import BOOK_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_engine.board import Board
    from fuss_engine.house_rules import HouseRules

    # The aliens who walked together, the space they left and the space they reached.
    Step = tuple[list[int], int, int]

# A roll is an alien's colour, ALL or NONE.
RED: Final = 0
YELLOW: Final = 1
GREEN: Final = 2
BLUE: Final = 3
BLACK: Final = 4
WHITE: Final = 5
ALL: Final = 6
NONE: Final = 7

# An action is its kind plus the space on which it leaves the player: `action & SPACE`.
MOVE: Final = 0
JUMP: Final = 64
ALARM: Final = 128
SPACE: Final = 63
KIND: Final = 192

PLAYING: Final = 0
WON: Final = 1
CAUGHT: Final = 2
DAWN: Final = 3  # the last turn is over, under that house rule

# How a player was caught: by arriving on aliens, by their arrival, or by one woken on the spot.
RAN_INTO: Final = 1
OUTNUMBERED: Final = 2
WOKEN_BESIDE: Final = 3

AWAKE_LEVEL: Final = 2
TOP_LEVEL: Final = 6
WIN_BONUS: Final = 15
DEFAULT_PANIC: Final = 5
MOST_PANIC: Final = 8


class Position:
    """Where everything stands. Players count from 0, and aliens by their colour."""

    def __init__(
        self, board: Board, dash: bool = False, house_rules: HouseRules = BOOK_RULES
    ) -> None:
        is_duo = board.players == 2
        self.board = board
        self.house_rules = house_rules.but(dash=True) if dash else house_rules
        self.players = bytearray((board.start,) * board.players)
        self.aliens = [board.ufo] * (6 if is_duo else 4)
        self.chasing = bytearray(b"\0\0\0\1\1\1" if is_duo else b"\0\0\0\0")
        self.levels = bytearray(board.reds)
        self.panic = DEFAULT_PANIC if is_duo else 0
        self.mover = 0
        self.turns = 0  # each counts from its action on
        self.outcome = PLAYING
        self.capture: tuple[int, int] | None = None  # who was caught, and how

    @property
    def dash(self) -> bool:
        """The public name of `house_rules.dash`, as is the argument of that name."""
        return self.house_rules.dash

    @dash.setter
    def dash(self, dash: bool) -> None:
        self.house_rules = self.house_rules.but(dash=dash)

    def copy(self) -> Position:
        twin = object.__new__(type(self))
        twin.board, twin.house_rules, twin.panic = self.board, self.house_rules, self.panic
        twin.players, twin.aliens = self.players[:], self.aliens[:]
        twin.chasing, twin.levels = self.chasing[:], self.levels[:]
        twin.mover, twin.outcome, twin.capture = self.mover, self.outcome, self.capture
        twin.turns = self.turns
        return twin

    def turns_left(self) -> int:
        """Until dawn, under that house rule."""
        return self.house_rules.dawn - self.turns

    def is_resting(self, roll: int) -> bool:
        return self.house_rules.resting >> roll & 1 == 1

    def level(self, space: int) -> int:
        return self.levels[space] if space < self.board.reds else 0

    def houses_awake(self) -> int:
        return len([level for level in self.levels if level >= AWAKE_LEVEL])

    def score(self) -> int:
        return sum(self.levels) + (WIN_BONUS if self.outcome == WON else 0)

    def legal_actions(self) -> list[int]:
        if self.outcome != PLAYING:
            return []
        here = self.players[self.mover]
        level = self.level(here)
        actions = list(self.board.neighbours(here))
        if here < self.board.reds and level < TOP_LEVEL:
            actions.append(ALARM + here)
        if level >= AWAKE_LEVEL:
            for space, other_level in enumerate(self.levels):
                if other_level == level and space != here:
                    actions.append(JUMP + space)
        return actions

    def act(self, action: int) -> None:
        """Carry out one of the `legal_actions`."""
        space = action & SPACE
        self.turns += 1
        if action & KIND == ALARM:
            self.levels[space] += 1
            if min(self.levels) >= AWAKE_LEVEL:
                self.outcome = WON
        else:
            self.players[self.mover] = space
            is_outnumbered = self.outnumber_alarm(self.aliens.count(space), space)
            if is_outnumbered and not self.house_rules.dash:
                self._catch(self.mover, RAN_INTO)

    def after(self, action: int, passed: int | None = None) -> Position:
        """A copy in which the mover has acted, and perhaps passed. The roll is still to come."""
        acted = self.copy()
        acted.act(action)
        if passed is not None:
            acted.hand_over(passed)
        return acted

    def chasers(self, player: int) -> list[int]:
        """The player's aliens, but for any that rest."""
        found, resting = [], self.house_rules.resting
        for alien in range(len(self.chasing)):  # a comprehension is slower on the chip
            if self.chasing[alien] == player and not resting >> alien & 1:
                found.append(alien)
        return found

    def can_pass(self) -> bool:
        return self.panic > 0 and len(self.chasers(self.mover)) > 1

    def hand_over(self, alien: int) -> None:
        """Pass one of the mover's `chasers` to the partner, if the mover `can_pass`."""
        self.chasing[alien] = 1 - self.mover
        self.panic -= 1

    def faces(self) -> list[int]:
        """The equally likely rolls: the die's faces, or the cards in the mover's deck."""
        found = []
        for alien in range(len(self.chasing)):
            if self.chasing[alien] == self.mover:
                found.append(alien)
        return found + [ALL, NONE]

    def groups(self, order: Sequence[int] = ()) -> list[list[int]]:
        """The mover's chasers by shared space: those that `order` names, then the rest."""
        spaces = [self.aliens[alien] for alien in order]
        groups: list[list[int]] = [[] for _ in order]
        for alien in self.chasers(self.mover):
            space = self.aliens[alien]
            if space in spaces:
                groups[spaces.index(space)].append(alien)
            else:
                spaces.append(space)
                groups.append([alien])
        return groups

    def wake(self, roll: int, order: Sequence[int] = ()) -> list[Step]:
        """Finish the turn with one of the `faces`, and tell who stepped where."""
        wakes_nobody = roll == NONE or self.is_resting(roll)
        groups = self.groups(order) if roll == ALL else [] if wakes_nobody else [[roll]]
        steps = []
        for group in groups:
            if self.aliens[group[0]] == self.players[self.mover]:
                self._catch(self.mover, WOKEN_BESIDE)
        for group in groups:
            if self.outcome == PLAYING:
                steps.append(self.step(group))
        if self.outcome == PLAYING and 0 < self.house_rules.dawn <= self.turns:
            self.outcome = DAWN
        if self.outcome == PLAYING:
            self.mover = (self.mover + 1) % len(self.players)
        return steps

    def step(self, group: list[int]) -> Step:
        """Move one group a step towards the mover. It catches any player whom it outnumbers."""
        origin = self.aliens[group[0]]
        reached = self.fewest_aliens_then_right_hand(origin)
        for alien in group:
            self.aliens[alien] = reached
        player = self.player_on(reached)
        if player is not None and self.outnumber_alarm(self.aliens.count(reached), reached):
            self._catch(player, OUTNUMBERED)
        return group, origin, reached

    def fewest_aliens_then_right_hand(self, origin: int) -> int:
        """Where an alien on `origin` would step on its way to the mover."""
        right_to_left = self.board.ways(origin, self.players[self.mover])
        if len(right_to_left) == 1:
            return right_to_left[0]
        return min(right_to_left, key=self.aliens.count)  # of equals, min keeps the first

    def outnumber_alarm(self, aliens: int, space: int) -> bool:
        return aliens > 0 and aliens >= self.level(space)

    def player_on(self, space: int) -> int | None:
        """Who stands there. Of two, the mover."""
        if self.players[self.mover] == space:
            return self.mover
        return 1 - self.mover if self.players[self.mover - 1] == space else None

    def _catch(self, player: int, how: int) -> None:
        self.outcome = CAUGHT
        self.capture = (player, how)


def resting_for(chasing: Sequence[int], awake: int) -> int:
    """The `HouseRules.resting` that leaves so many aliens: the first colours, shared out evenly."""
    queue = []
    for alien, player in enumerate(chasing):
        queue.append((list(chasing[:alien]).count(player), player, alien))
    return sum([1 << alien for _, _, alien in sorted(queue)[awake:]])
