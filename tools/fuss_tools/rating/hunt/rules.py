"""The rules on flat arrays, without dash. On `all` only two orders are tried."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from fuss_engine.board import Board
from fuss_engine.rules import ALARM, ALL, AWAKE_LEVEL, CAUGHT, SPACE, WIN_BONUS, WON, Position

Bytes = NDArray[np.int8]
Ints = NDArray[np.int16]
Floats = NDArray[np.float32]
_Function = TypeVar("_Function", bound=Callable[..., object])

# A game is one array, with these parts. Blue spaces have a level too, always 0.
PLAYERS, ALIENS, CHASING, MOVER, PANIC, OUTCOME = 0, 2, 8, 14, 15, 16
PLAYER_COUNT, ALIEN_COUNT, SIZE, REDS, LEVELS, GAME = 17, 18, 19, 20, 21, 85
# A map is indexed [from, to, part]. WAYS is a count and then the spaces; to itself, every exit.
DISTANCE, WAYS = 0, 1


def compiled(function: _Function) -> _Function:
    """These functions never allocate, so they go without numba's costly reference counting."""
    options: dict[str, Any] = {"_nrt": False, "fastmath": True, "error_model": "numpy"}
    return cast(_Function, numba.njit(**options)(function))


def map_of(board: Board) -> Bytes:
    most_exits = max(len(board.neighbours(space)) for space in range(board.size))
    streets = np.zeros((board.size + 1, board.size, 2 + most_exits), np.int8)
    for origin, target in np.ndindex(board.size + 1, board.size):
        ways = board.neighbours(origin) if origin == target else board.ways(origin, target)
        streets[origin, target, : 2 + len(ways)] = board.distance(origin, target), len(ways), *ways
    return streets


def game_of(position: Position) -> Bytes:
    game, board = np.zeros(GAME, np.int8), position.board
    for at, values in (
        (PLAYERS, position.players),
        (ALIENS, position.aliens),
        (CHASING, position.chasing),
        (MOVER, (position.mover, position.panic, position.outcome)),
        (PLAYER_COUNT, (board.players, len(position.aliens), board.size, board.reds)),
        (LEVELS, position.levels),
    ):
        game[at : at + len(values)] = list(values)
    return game


@compiled
def copy(game: Bytes, into: Bytes) -> None:
    for at in range(GAME):
        into[at] = game[at]


@compiled
def score(game: Bytes) -> int:
    points = WIN_BONUS if game[OUTCOME] == WON else 0
    for house in range(game[REDS]):
        points += game[LEVELS + house]
    return points


@compiled
def act(game: Bytes, action: int) -> None:
    space = action & SPACE
    if action >= ALARM:
        game[LEVELS + space] += 1
        for house in range(game[REDS]):
            if game[LEVELS + house] < AWAKE_LEVEL:
                return
        game[OUTCOME] = WON
    else:
        game[PLAYERS + game[MOVER]] = space
        _catch_if_outnumbered(game, space)


@compiled
def chases_mover(game: Bytes, alien: int) -> bool:
    return bool(alien < game[ALIEN_COUNT] and game[CHASING + alien] == game[MOVER])


@compiled
def wake(streets: Bytes, game: Bytes, face: int, spare: Bytes) -> None:
    """Wake one alien, or ALL in the less menacing of two orders. The mover stays the same."""
    if face == ALL:
        copy(game, spare)
        _wake_all(streets, game, False)
        _wake_all(streets, spare, True)
        if _menace(streets, spare) < _menace(streets, game):
            copy(spare, game)
    elif face < ALL and game[ALIENS + face] == game[PLAYERS + game[MOVER]]:
        game[OUTCOME] = CAUGHT
    elif face < ALL:
        _step(streets, game, 1 << face, game[ALIENS + face])


@compiled
def survival(streets: Bytes, game: Bytes, trial: Bytes, spare: Bytes) -> float:
    """The share of the faces after which the game is not lost."""
    if game[OUTCOME]:
        return 1.0 if game[OUTCOME] == WON else 0.0
    nearest = 2
    for alien in range(game[ALIEN_COUNT]):
        for player in range(game[PLAYER_COUNT]):
            nearest = min(nearest, streets[game[ALIENS + alien], game[PLAYERS + player], DISTANCE])
    if nearest == 2:
        return 1.0
    safe = faces = 1  # NONE
    for face in range(ALL + 1):
        if face == ALL or chases_mover(game, face):
            copy(game, trial)
            wake(streets, trial, face, spare)
            faces += 1
            safe += trial[OUTCOME] != CAUGHT
    return safe / faces


@compiled
def _crowd(game: Bytes, space: int) -> int:
    crowd = 0
    for alien in range(game[ALIEN_COUNT]):
        crowd += game[ALIENS + alien] == space
    return crowd


@compiled
def _catch_if_outnumbered(game: Bytes, space: int) -> None:
    if _crowd(game, space) >= max(1, game[LEVELS + space]):
        game[OUTCOME] = CAUGHT


@compiled
def _step(streets: Bytes, game: Bytes, group: int, origin: int) -> None:
    """`group` has a bit for each alien in it."""
    ways = streets[origin, game[PLAYERS + game[MOVER]]]
    reached = ways[WAYS + 1]
    for way in range(2, ways[WAYS] + 1):
        if _crowd(game, ways[WAYS + way]) < _crowd(game, reached):
            reached = ways[WAYS + way]
    for alien in range(game[ALIEN_COUNT]):
        if group >> alien & 1:
            game[ALIENS + alien] = reached
    for player in range(game[PLAYER_COUNT]):
        if game[PLAYERS + player] == reached:
            _catch_if_outnumbered(game, reached)


@compiled
def _wake_all(streets: Bytes, game: Bytes, backwards: bool) -> None:
    waiting = 0
    for alien in range(game[ALIEN_COUNT]):
        if chases_mover(game, alien):
            waiting |= 1 << alien
            if game[ALIENS + alien] == game[PLAYERS + game[MOVER]]:
                game[OUTCOME] = CAUGHT
    for turn in range(ALL):
        leader = ALL - 1 - turn if backwards else turn
        if waiting >> leader & 1 and game[OUTCOME] != CAUGHT:
            origin, group = game[ALIENS + leader], 0
            for alien in range(game[ALIEN_COUNT]):
                if game[ALIENS + alien] == origin:
                    group |= waiting & 1 << alien
            waiting ^= group
            _step(streets, game, group, origin)


@compiled
def _menace(streets: Bytes, game: Bytes) -> int:
    """As `coach.best_ending` judges it."""
    if game[OUTCOME] == CAUGHT:
        return 1 << 20
    menace = 0
    for alien in range(game[ALIEN_COUNT]):
        space = game[ALIENS + alien]
        for player in range(game[PLAYER_COUNT]):
            menace += 16 >> min(streets[space, game[PLAYERS + player], DISTANCE], 5)
        for other in range(game[ALIEN_COUNT]):
            if game[ALIENS + other] < space:
                menace += streets[space, game[ALIENS + other], DISTANCE]
    return menace
