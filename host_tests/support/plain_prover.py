"""Puzzles read slowly and literally, on the plain rules. It shares no code with the prover."""

import tomllib
from fractions import Fraction
from functools import cache

from fuss_tools.files.paths import BOARDS
from support.plain_rules import PlainGame


def plain_game(board, setup):
    """With the board's geometry worked out only once."""
    fixed = PlainGame(board, setup)
    exits = {}

    class Game(PlainGame):
        neighbours = staticmethod(cache(fixed.neighbours))
        steps = staticmethod(cache(fixed.steps))

        def right_to_left(self, origin):
            if (origin, self.here) not in exits:
                exits[origin, self.here] = super().right_to_left(origin)
            return exits[origin, self.here]

        def __hash__(self):
            return hash(facts(self))

        def __eq__(self, other):
            return type(self) is type(other) and facts(self) == facts(other)

    return Game(board, setup)


def plain_puzzle(path):
    """A shipped puzzle's start and turns. Its file spells out the whole setup."""
    table = tomllib.loads(path.read_text("utf-8"))
    board = tomllib.loads((BOARDS / f"{table['board']}.toml").read_text("utf-8"))
    return plain_game(board, {"dash": False, **table["setup"]}), table["within"]


def facts(game):
    parts = game.players, game.aliens.items(), game.levels.items(), game.chasing.items()
    return *map(tuple, parts), game.to_move, game.panic, game.dash, game.outcome


def choices(game):
    """Each action with each pass, as a record writes it, and the game after it."""
    for action in game.actions():
        acted = game.twin()
        acted.act(action)
        yield action, acted
        if acted.outcome == "playing" and game.panic and len(game.mine()) > 1:
            for colour in game.mine():
                passed = acted.twin()
                passed.chasing[colour], passed.panic = 3 - game.to_move, game.panic - 1
                yield f"{action}, pass {colour}", passed


def faces(acted):
    return ["all", *acted.mine(), "none"]


def ends(acted, face):
    if face == "all":
        return acted.every_order()
    return [acted.after([] if face == "none" else [[face]])]


class PlainProver:
    """`prune` drops the lines that would be too slow even without aliens."""

    def __init__(self, prune=True):
        self.prune = prune
        self.wins, self.luck, self.wins_alone = map(cache, (self.wins, self.luck, self.wins_alone))

    def solutions(self, game, turns):
        return [text for text, acted in choices(game) if self.holds(acted, turns)]

    def wins(self, game, turns):
        playing = game.outcome == "playing" and turns > 0
        return playing and any(self.holds(acted, turns) for _, acted in choices(game))

    def holds(self, acted, turns):
        if acted.outcome != "playing":
            return acted.outcome == "won"
        if turns == 1 or (self.prune and not self.is_in_time(acted, turns)):
            return False
        return all(any(self.wins(e, turns - 1) for e in ends(acted, f)) for f in faces(acted))

    def is_in_time(self, acted, turns):
        alone = acted.after([])
        alone.aliens, alone.chasing, alone.panic = {}, {}, 0
        return self.wins_alone(alone, turns - 1)

    def wins_alone(self, game, turns):
        alarms = sum(max(0, 2 - level) for level in game.levels.values())
        return alarms <= turns and any(
            acted.outcome == "won" or self.wins_alone(acted.after([]), turns - 1)
            for _, acted in choices(game)
        )

    def luck(self, game, turns):
        if not self.wins(game, turns):
            return Fraction(0)
        chances = []
        for _, acted in choices(game):
            if acted.outcome == "won":
                chances.append(Fraction(1))
            elif acted.outcome == "playing" and self.is_in_time(acted, turns) and is_safe(acted):
                chances.append(min(self.luck_of(acted, face, turns) for face in faces(acted)))
        return sum(chances) / len(chances)

    def luck_of(self, acted, face, turns):
        different = {end if end.outcome == "playing" else None for end in ends(acted, face)}
        return sum((self.luck(e, turns - 1) for e in different if e), Fraction(0)) / len(different)


def is_safe(acted):
    return all(any(end.outcome == "playing" for end in ends(acted, f)) for f in faces(acted))


def obvious(game):
    asleep = [house for house, level in game.levels.items() if level < 2]

    def nearness(action):
        if action == "alarm" and game.here in asleep:
            return -1
        space = game.here if action == "alarm" else action.split()[1]
        return min(game.steps(space, house) for house in asleep)

    least = min(game.risk(action) for action in game.actions())
    safest = [action for action in game.actions() if game.risk(action) == least]
    return [action for action in safest if nearness(action) == min(map(nearness, safest))]
