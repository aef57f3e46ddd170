"""The games that the hunter learns from, and what each of their moves turned out to be worth."""

import math
import random
from typing import NamedTuple

import numpy as np

from fuss_engine.coach.evaluation import CLOSE, PASSING_ACTIONS
from fuss_engine.rules import ALARM, ALL, AWAKE_LEVEL, CAUGHT, NONE, TOP_LEVEL, WIN_BONUS
from fuss_tools.rating.hunt import rules
from fuss_tools.rating.hunt.features import LONGEST_LIST, NOTES, describe, survey
from fuss_tools.rating.hunt.rules import LEVELS, MOVER, OUTCOME, Bytes, Floats, Ints, compiled

LONGEST_GAME = 300
_HOPELESS = 0.15
_EXPLORATION = 0.02
_HASTE = 0.998  # what a point is worth if it comes one turn later
_TRUST = 0.7  # λ: how far to trust the rest of the game over the next move's estimate
_MOST_OPTIONS = 96

# What is noted of a move. HOPE is the points still to come if it survives, out of AT_STAKE.
ACTION, GAIN, SURVIVAL, AT_STAKE, HOPE, WORTH, EXPLORED, TARGET = range(8)


class Moves(NamedTuple):
    """A row for each move, seen after the action and before the roll."""

    games: Bytes
    features: Ints  # none if the action settled the game
    facts: Floats


def room_for(count: int) -> Moves:
    games, features = np.zeros((count, rules.GAME), np.int8), np.zeros((count, LONGEST_LIST), "h")
    return Moves(games, features, np.zeros((count, TARGET + 1), np.float32))


class Desk(NamedTuple):
    """The network, and the working space that compiled code cannot allocate for itself."""

    weights: Floats
    votes: Floats
    hidden: Floats
    options: Moves
    notes: Ints
    spare: Bytes


def desk_for(weights: Floats, votes: Floats) -> Desk:
    hidden, spare = np.zeros_like(weights[0]), np.zeros((2, rules.GAME), np.int8)
    return Desk(weights, votes, hidden, room_for(_MOST_OPTIONS), np.zeros(NOTES, np.int16), spare)


@compiled
def estimate(desk: Desk, features: Ints) -> float:
    """`coach_weighing.estimate` in floating point. It leaves the units' totals in `desk.hidden`."""
    hidden, weights, ballot = desk.hidden, desk.weights, desk.votes[-1]
    for unit in range(len(hidden)):
        total = np.float32(0)
        for at in range(1, features[0] + 1):
            total += weights[np.uint16(features[at]), unit]
        hidden[unit] = max(total, np.float32(0))
        ballot += hidden[unit] * desk.votes[unit]
    return 1 / (1 + math.exp(-ballot))


@compiled
def practise(streets: Bytes, game: Bytes, desk: Desk, moves: Moves, first: int, seed: int) -> int:
    """Play on through the risks, with only safe faces. Fill rows from `first`, and tell the end."""
    random.seed(seed)
    end, alive, options = first, 1.0, desk.options
    while end - first < LONGEST_GAME and alive > _HOPELESS and not game[OUTCOME]:
        count = _weigh_options(streets, game, desk)
        best = chosen = _best(options.facts, count)
        other = int(random.random() * count)
        no_worse = options.facts[other, SURVIVAL] >= options.facts[best, SURVIVAL]
        if random.random() < _EXPLORATION and no_worse and options.features[other, 0]:
            chosen = other
        options.facts[chosen, EXPLORED] = chosen != best
        for at in range(options.features[chosen, 0] + 1):
            moves.features[end, at] = options.features[chosen, at]
        for fact in range(TARGET):
            moves.facts[end, fact] = options.facts[chosen, fact]
        alive *= options.facts[chosen, SURVIVAL]
        end += 1
        if not options.features[chosen, 0]:
            break
        _roll_safely(streets, options.games[chosen], game, desk.spare[0])
    _look_back(moves, first, end)
    return end


@compiled
def _roll_safely(streets: Bytes, acted: Bytes, game: Bytes, spare: Bytes) -> None:
    while True:
        face = int(random.random() * (NONE + 1))
        if face >= ALL or rules.chases_mover(acted, face):
            rules.copy(acted, game)
            rules.wake(streets, game, face, spare)
            if game[OUTCOME] != CAUGHT:
                game[MOVER] = (game[MOVER] + 1) % game[rules.PLAYER_COUNT]
                return


@compiled
def _look_back(moves: Moves, first: int, end: int) -> None:
    """Set each move's TARGET, as a share of what was at stake. Below 0 where nothing followed."""
    followed = -1.0
    for row in range(end - 1, first - 1, -1):
        facts = moves.facts[row]
        facts[TARGET] = followed / facts[AT_STAKE] if moves.features[row, 0] else -1
        hope = facts[HOPE] + (_TRUST * (followed - facts[HOPE]) if followed >= 0 else 0)
        followed = -1 if facts[EXPLORED] else _HASTE * (facts[GAIN] + facts[SURVIVAL] * hope)


@compiled
def _best(facts: Floats, count: int) -> int:
    best = 0
    for row in range(count):
        if facts[row, WORTH] > facts[best, WORTH]:
            best = row
    return best


@compiled
def _weigh_options(streets: Bytes, game: Bytes, desk: Desk) -> int:
    """The options of `Evaluator`, into `desk.options`. Tells how many."""
    survey(streets, game, desk.notes)
    here, count, facts = game[rules.PLAYERS + game[MOVER]], 0, desk.options.facts
    exits, level = streets[here, here], game[LEVELS + here]
    for way in range(1, exits[rules.WAYS] + 1):
        count = _weigh(streets, game, int(exits[rules.WAYS + way]), NONE, desk, count)
    for house in range(game[rules.REDS]):
        if house == here and level < TOP_LEVEL:
            count = _weigh(streets, game, ALARM + house, NONE, desk, count)
        elif house != here and game[LEVELS + house] == level >= AWAKE_LEVEL:
            count = _weigh(streets, game, house, NONE, desk, count)
    chasers, actions = 0, count
    for alien in range(ALL):
        chasers += rules.chases_mover(game, alien)
    for row in range(actions if game[rules.PANIC] and chasers > 1 else 0):
        better, action = 0, int(facts[row, ACTION])
        for other in range(actions):
            better += (facts[other, WORTH], other) > (facts[row, WORTH], row)
        if better < PASSING_ACTIONS and not desk.options.games[row, OUTCOME]:
            for alien in range(ALL):
                if _presses(streets, desk.options.games[row], alien):
                    count = _weigh(streets, game, action, alien, desk, count)
    return count


@compiled
def _presses(streets: Bytes, game: Bytes, alien: int) -> bool:
    """Whether it is one of the mover's two nearest chasers, and close."""
    if not rules.chases_mover(game, alien):
        return False
    here, nearer = game[rules.PLAYERS + game[MOVER]], 0
    steps = streets[game[rules.ALIENS + alien], here, rules.DISTANCE]
    for other in range(ALL):
        if rules.chases_mover(game, other):
            away = streets[game[rules.ALIENS + other], here, rules.DISTANCE]
            nearer += (away, other) < (steps, alien)
    return bool(nearer < 2 and steps <= CLOSE)


@compiled
def _weigh(streets: Bytes, game: Bytes, action: int, passed: int, desk: Desk, row: int) -> int:
    acted, features = desk.options.games[row], desk.options.features[row]
    facts = desk.options.facts[row]
    rules.copy(game, acted)
    rules.act(acted, action)
    if passed != NONE:
        acted[rules.CHASING + passed] = 1 - acted[MOVER]
        acted[rules.PANIC] -= 1
    facts[ACTION], facts[GAIN] = action, rules.score(acted) - rules.score(game)
    facts[SURVIVAL] = rules.survival(streets, acted, desk.spare[0], desk.spare[1])
    best_score = TOP_LEVEL * (game[rules.REDS] - 1) + AWAKE_LEVEL + WIN_BONUS
    facts[AT_STAKE], facts[HOPE], features[0] = best_score - rules.score(acted), 0, 0
    if facts[SURVIVAL] and not acted[OUTCOME]:
        describe(streets, acted, desk.notes, features)
        facts[HOPE] = facts[AT_STAKE] * estimate(desk, features)
    facts[WORTH] = facts[GAIN] + facts[SURVIVAL] * facts[HOPE]
    return row + 1
