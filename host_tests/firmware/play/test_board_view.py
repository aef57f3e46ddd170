"""What the map must show, however crowded it is."""

import itertools
import math
from pathlib import Path

import pytest

from fuss_engine import rules
from fuss_firmware.game.state import Game
from fuss_tools.art.map_background import draw_estate
from fuss_tools.boards.files import find_board, read_board
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.build.packing import tiled
from fuss_tools.devices import find_device
from fuss_tools.records.record import COLOURS
from fuss_tools.saves.reading import save_holding
from support.boards import grid, plan_of
from support.handheld import LAYOUTS, MAIN_DEVICES, SHIPPED, Handheld
from support.pieces import pieces_off_screen, sprites_of

DUO = find_board("duo")
POSITIONS = Path(__file__).parents[1] / "positions"


@pytest.mark.parametrize("device", LAYOUTS)
def test_no_shipped_map_needs_more_than_200_tiles(device):
    screen = find_device(device).screen
    for plan in SHIPPED:
        estate = draw_estate(plan, lay_out(plan, screen), screen.small, screen.mono)
        assert sum(tiled(estate).tiles) <= 200


def showing(device, players, aliens, chasing=(0, 0, 0, 1, 1, 1), level=4):
    position = rules.Position(DUO.board)
    position.levels[:] = bytes([2, 0, 2, 0, 1, 3, 4, level, 6, 0])
    position.players[:], position.aliens = bytes(players), list(aliens)
    position.chasing[:] = bytes(chasing)
    handheld = Handheld(device, save_holding(Game(DUO.identity, position, 5)))
    handheld.press("a")
    return handheld


def the_map(handheld):
    screen, is_small = handheld.machine.screen(), handheld.machine.device.screen.small
    return screen.crop((0, 0, 128, 56) if is_small else (0, 16, 240, 208))


@pytest.mark.parametrize("device", [*MAIN_DEVICES, "thumby-color"])
def test_crowds_and_the_preview(device, golden):
    ufo, beside = DUO.board.ufo, DUO.neighbours[2][0]
    shots = []
    for players, aliens in [
        ((7, 7), (7, 7, 14, 14, 14, 14)),
        ((2, 8), (beside, beside, beside, 8, 8, ufo)),
        ((0, 5), (ufo,) * 6),
        ((6, 4), (6, 20, 3, 3, 11, 9)),
    ]:
        handheld = showing(device, players, aliens)
        handheld.press("a", "y")
        shots.append(handheld.machine.screen())
    golden(f"crowds-{device}", shots)


@pytest.mark.parametrize("device", MAIN_DEVICES)
def test_the_map_itself_shows_who_chases_whom_and_the_level_under_a_crowd(device):
    pieces = (7, 7), (7, 7, 7, 14, 15, 16)
    changes = [{}, {"chasing": (0, 0, 0, 0, 1, 1)}, {"level": 5}]
    maps = {the_map(showing(device, *pieces, **change)).tobytes() for change in changes}
    assert len(maps) == len(changes)


@pytest.mark.parametrize("device", ["pico-lcd13", "picopad", "pico-oled", "thumby-color"])
def test_the_aliens_at_a_saucer_near_the_edge_are_all_on_the_screen(device):
    handheld = Handheld.playing(read_board(POSITIONS / "saucer-at-the-edge.toml"), device)
    assert (len(sprites_of(handheld, "figures")), pieces_off_screen(handheld)) == (5, [])


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled", "thumby-color"])
@pytest.mark.parametrize(
    ("entry", "ufo"),
    [
        ("s0-0", [0, -1]),
        ("s0-0", [-1, 0]),
        ("s5-0", [5, -1]),
        ("s5-0", [6, 0]),
        ("s0-3", [0, 4]),
        ("s0-3", [-1, 3]),
        ("s5-3", [5, 4]),
        ("s5-3", [6, 3]),
    ],
)
def test_six_aliens_at_a_saucer_in_any_corner_are_on_the_screen_and_apart(device, entry, ufo):
    plan = plan_of({**grid(6, 4), "players": 2, "start": "s2-2", "entry": entry, "ufo": ufo})
    handheld = Handheld.playing(plan, device)
    corners = {box[:2] for _, box in sprites_of(handheld, "figures")}
    assert (len(corners), pieces_off_screen(handheld)) == (8, [])


@pytest.mark.parametrize("house", range(DUO.reds))
def test_at_128x64_a_piece_stands_within_its_house(house):
    handheld = showing("pico-oled", (house, 20), (DUO.board.ufo,) * 6)
    left, top, right, bottom = sprites_of(handheld, "houses")[house][1]
    piece = sprites_of(handheld, "figures")[6][1]
    assert left < piece[0] < piece[2] < right
    assert top < piece[1] < piece[3] <= bottom


@pytest.mark.parametrize("device", ["pico-oled", "thumby-color"])
@pytest.mark.parametrize("crowd", [2, 3, 4])
def test_the_crowds_of_two_neighbouring_spaces_hide_nobody(device, crowd):
    plan = find_board("short-duo")
    for house in range(plan.reds):
        spaces = [house] * (6 - crowd) + [plan.neighbours[house][-1]] * crowd
        free = next(name for at, name in enumerate(plan.names) if at not in spaces)
        aliens = {colour: plan.names[at] for colour, at in zip(COLOURS, spaces, strict=True)}
        handheld = Handheld.playing(plan, device, {"players": [free, free], "aliens": aliens})
        middles = [(a + c, b + d) for _, (a, b, c, d) in sprites_of(handheld, "figures")]
        assert min(math.dist(*pair) for pair in itertools.combinations(middles, 2)) / 2 > 4
