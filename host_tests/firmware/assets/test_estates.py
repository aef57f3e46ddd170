"""An estate as the handheld unpacks it, against the same estate as the laptop reads it."""

import pytest

from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.buttons import DIRECTIONS
from fuss_tools.art.font import decode
from fuss_tools.boards.keys import drawn_keys
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.records.tour import tour
from support.handheld import Handheld

SCREENS = ("pico-lcd13", "picopad", "macropad", "sprig", "thumby-color")


def facts_of(board):
    spaces = range(board.size)
    return (
        (board.size, board.reds, board.players, board.start, board.entry),
        [bytes(board.neighbours(space)) for space in spaces],
        [bytes(board.distances(origin)) for origin in range(board.size + 1)],
        [bytes(board.ways(origin, to)) for origin in range(board.size + 1) for to in spaces],
    )


@pytest.mark.parametrize("device", SCREENS)
def test_every_estate_has_its_own_numbers_places_and_keys(device):
    machine = Handheld(device).machine
    boards = machine.interpreter.modules["fuss_firmware.assets.boards"].Boards()
    screen = machine.device.screen
    for estate in tour():
        plan, file = estate.plan, boards.open(estate.plan.identity)
        assert facts_of(file.board) == facts_of(plan.board)
        assert (decode(file.name), tuple(file.medals)) == (plan.name, plan.medals)
        assert file.house_rules.pack() == estate.start.house_rules.pack()
        centres = lay_out(plan, screen).centres
        assert tuple(map(file.centre, range(len(centres)))) == centres
        for space, keys in enumerate(drawn_keys(plan, screen)):
            wanted = [keys.get(key, NOTHING) for key in DIRECTIONS]
            assert [file.exit(space, key) for key in DIRECTIONS] == wanted
