"""Tips, through the buttons."""

import pytest

from fuss_engine.coach import reasons
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.racer import Racer
from fuss_engine.coach.tips import tip
from fuss_engine.coach.win_coach import WinCoach
from fuss_tools.boards.files import find_board
from fuss_tools.boards.screen_layout import lay_out
from support.handheld import Handheld

SOLO = find_board("solo")
REASONS = {number: name.lower() for name, number in vars(reasons).items() if name.isupper()}


@pytest.mark.parametrize(
    ("tips", "setup", "coach"),
    [("win", {}, WinCoach), ("points", {}, Hunter), ("win", {"dawn": 90}, Racer)],
)
@pytest.mark.parametrize("board", ["solo", "duo"])
def test_tips_are_the_chosen_coachs_and_remember_their_promises(board, tips, setup, coach):
    options = {"tips": tips, "speed": "none", "order": "auto"}
    handheld = Handheld.playing(find_board(board), setup=setup, options=options)
    followed = [None, None]
    for _ in range(16):
        game = handheld.game
        mover = game.position.mover
        action, passed, reason, _ = followed[mover] = tip(
            coach, game.position, game.turns, None, followed[mover]
        )
        handheld.take_tip()
        handheld.press("b", "y")
        assert handheld.words(f"reason.{REASONS[reason]}") in handheld.text
        handheld.press("a", *["a"] * (passed is not None))
        assert (handheld.game.action, handheld.game.passed) == (action, passed)


@pytest.mark.parametrize("device", ["pico-lcd13", "macropad"])
def test_a_tip_stars_the_house_that_it_heads_for_until_the_next_press(device):
    handheld = Handheld.playing(SOLO, device)
    _, _, reason, house = tip(WinCoach, handheld.game.position, 0)
    assert reason == reasons.HEADS_FOR_HOUSE
    before = handheld.machine.screen()
    handheld.take_tip()
    assert "On to the ★ house" in handheld.text
    starred = handheld.machine.screen()
    handheld.press("y", "y")  # the preview, on and off again
    x, y = lay_out(SOLO, handheld.machine.device.screen).centres[house]
    near = (x, max(0, y - 8), x + 16, y + 16 * (device != "macropad"))
    assert handheld.machine.screen().crop(near) != starred.crop(near)
    handheld.press("b")
    assert handheld.machine.screen() == before
