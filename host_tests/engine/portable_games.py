"""Runs on CPython and on MicroPython: portable_games.py ENGINE_FOLDER TASK TABLE_FILE"""

import gc
import sys


def free():
    gc.collect()
    return gc.mem_free()


def play(board, seed, choose, report):
    position, turn = rules.Position(board, dash=seed % 4 == 3), 0
    while position.outcome == rules.PLAYING and turn < 150:
        action, passed = choose(position, seed, turn)
        position.act(action)
        if position.outcome == rules.PLAYING:
            if passed is not None:
                position.hand_over(passed)
            faces = position.faces()
            roll, order = faces[die.roll(seed, turn, len(faces))], ()
            if roll == rules.ALL:
                endings = odds.endings(position)
                order = endings[die.roll(turn, seed, len(endings))][0]
            report(action, passed, roll, order, position.wake(roll, order))
        turn += 1
    report(position.outcome, position.capture, position.score(), position.aliens)


def cautiously(position, seed, turn):
    actions = position.legal_actions()
    ranked = [(odds.risk(position, a), die.roll(seed + a, turn, 999), a) for a in actions]
    passes = position.can_pass() and turn % 5 == 0
    return min(ranked)[2], position.chasers(position.mover)[0] if passes else None


def at_random(position, seed, turn):
    actions = position.legal_actions()
    return actions[die.roll(seed + 1, turn, len(actions))], None


def racing(position, _seed, turn):
    from fuss_engine import coach, too_late

    position = position.copy()
    position.house_rules = position.house_rules.but(dawn=min(250, max(45, turn + 1)))
    print(too_late.is_too_late(position))
    return coach.advise(position, turn)[:2]


def coached(position, _seed, turn):
    from fuss_engine import coach

    return coach.advise(position, turn)[:2]


def hunting(position, _seed, turn):
    from fuss_engine.coach import hindsight, hunter, tips

    tip = tips.tip(hunter.Hunter, position, turn, None, (0, None, 3, turn % 10))
    if turn % 5 == 0:
        print(hindsight.regret(hunter.Hunter, position, *at_random(position, 0, turn)))
    print(tip)
    return tip[:2]


def play_quietly(board, games):
    for seed in range(games):
        play(board, seed, at_random, lambda *_: None)


def garbage_of_a_turn(board, roll):
    position = rules.Position(board)
    position.aliens = list(range(board.size - len(position.aliens), board.size))
    action = position.legal_actions()[0]
    before = free()
    gc.disable()
    position.act(action)
    position.wake(roll)
    return before - gc.mem_free()


folder, task, table_file = sys.argv[1:]
sys.path.insert(0, folder)
with open(table_file, "rb") as file:  # noqa: PTH123 - MicroPython has no pathlib
    table = file.read()
at_start = free() if task == "heap" else 0

from fuss_engine import die, odds, rules  # noqa: E402 - the import is what is being measured
from fuss_engine.board import Board  # noqa: E402

board = Board(table)
if task == "games":
    for seed in range(40):
        if seed == 1:
            play(board, seed, racing, print)
        play(board, seed * 26_000_003, coached if seed < 3 else cautiously, print)
    play(board, 1, hunting, print)
else:
    figures = [at_start - free(), 0, 0, 0]
    play_quietly(board, 10)
    figures[1] = free()
    play_quietly(board, 1000)
    figures[1] -= free()
    figures[2:] = garbage_of_a_turn(board, rules.RED), garbage_of_a_turn(board, rules.ALL)
    print(*figures)
