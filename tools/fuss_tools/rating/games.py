"""Seeded games between a bot and the die."""

import random

from fuss_engine import coach, die, odds, rules
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.rating.bots import Bot
from fuss_tools.records.record import Record, Turn

TURN_LIMIT = 500


def game_seed(run_seed: int, number: int) -> int:
    """The die's seed for one game of a run, scattered so that runs 1 and 2 share no games."""
    return die.roll(run_seed, number, die.SEEDS + 1)


def play_game(plan: Plan, bot: Bot, seed: int, dash: bool = False) -> Record:
    """A game with the handheld's rolls for `seed`. One that stalls is cut off at TURN_LIMIT."""
    record = Record(plan, Position(plan.board, dash))
    position = record.start.copy()
    chance = random.Random(seed)
    while position.outcome == rules.PLAYING and len(record.turns) < TURN_LIMIT:
        played = len(record.turns)
        action, passed = bot(position, played, chance)
        turn = _with_roll(position, Turn(action, passed), seed, played)
        turn.play(position)
        record.turns.append(turn)
    return record


def _with_roll(position: Position, turn: Turn, seed: int, played: int) -> Turn:
    acted = position.after(turn.action, turn.passed)
    if acted.outcome != rules.PLAYING:
        return turn
    faces = acted.faces()
    face = faces[die.roll(seed, played, len(faces))]
    if face != rules.ALL:
        return Turn(turn.action, turn.passed, face)
    endings = odds.endings(acted)
    order, _ = endings[coach.best_ending(endings)]
    return Turn(turn.action, turn.passed, face, tuple(order))
