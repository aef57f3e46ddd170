"""Follows the hints of every puzzle. Runs on CPython and on MicroPython: LIB TABLES BOARDS."""

# ruff: noqa: PTH123
import sys
from binascii import hexlify

sys.path.insert(0, sys.argv[1])

from fuss_engine.board import Board
from fuss_engine.rules import ALL, PLAYING
from fuss_firmware.assets.puzzle_tables import Referee, listing

with open(sys.argv[2], "rb") as file:
    referees = [Referee(file, place) for place in range(len(listing(file)[0]))]
for referee in referees:
    with open(sys.argv[3] + "/" + hexlify(referee.board_id).decode(), "rb") as file:
        position = referee.start(Board(file.read()))
    while referee.is_winning():
        action, passed = referee.hint(position)
        roll, order = referee.choose(position, action, passed), []
        position = position.after(action, passed)
        if roll == ALL:
            order = referee.order_hint(position)
            referee.choose_order(position, order)
        if position.outcome == PLAYING:
            position.wake(roll, order)
    print(referee.verdict, position.outcome, position.aliens)
