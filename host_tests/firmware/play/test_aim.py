"""One player's turn, by the buttons."""

import pytest

from fuss_engine import rules
from fuss_engine.rules import ALL, NONE, RED
from fuss_tools.records.setup import describe
from support.boards import KITE, RING
from support.handheld import MAIN_DEVICES, Handheld

CORNERED = {"players": ["north"], "aliens": {"red": "east"}}
FORK = {"players": ["north"], "levels": {"north": 1}, "aliens": {"red": "south", "blue": "east"}}
JUMPS = {"levels": {"r0": 2, "r2": 2, "r4": 2, "r7": 2, "r8": 3}}


def where(handheld, plan=KITE):
    return describe(plan, handheld.game.position)


@pytest.mark.parametrize("device", MAIN_DEVICES)
@pytest.mark.parametrize("second", ["down", "a"])
def test_a_direction_aims_and_a_second_press_goes(device, second):
    handheld = Handheld.playing(KITE, device, rolls=[NONE])
    handheld.press("down")
    assert (handheld.game.turns, "0/6" in handheld.text) == (0, True)
    handheld.press(second)
    assert where(handheld)["players"] == ["north"]


@pytest.mark.parametrize(
    ("device", "status"),
    [("pico-lcd13", "Alarm: risk 2/6{red}{all}"), ("macropad", "Alarm: risk 2/6{red}{all}")],
)
def test_aiming_shows_the_risk_and_the_faces_behind_it(device, status):
    handheld = Handheld.playing(KITE, device, CORNERED)
    handheld.press("a")
    assert status in handheld.text


def test_risk_can_be_switched_off():
    handheld = Handheld.playing(KITE, setup=CORNERED, options={"show_risk": "off"})
    handheld.press("a")
    assert "\nAlarm\n" in handheld.text


@pytest.mark.parametrize("one_press", ["off", "on"])
@pytest.mark.parametrize("button", ["up", "right", "down", "left", "a", "b", "x", "y", "info"])
def test_no_single_press_ends_a_game(button, one_press):
    setup = {"players": ["north"], "aliens": {"red": "east", "blue": "north"}}
    handheld = Handheld.playing(KITE, "macropad", setup, [ALL], {"one_press": one_press})
    handheld.press(button)
    assert handheld.game.turns == 0


def test_one_press_goes_at_once_where_it_is_safe():
    handheld = Handheld.playing(KITE, setup=CORNERED, options={"one_press": "on"})
    handheld.press("up")
    assert where(handheld)["players"] == ["porch"]


@pytest.mark.parametrize(
    ("setup", "button", "remark"),
    [
        ({}, "left", "No street that way"),
        ({}, "a", "No house here to wake"),
        ({}, "x", "No house to jump to"),
        ({"players": ["north"], "levels": {"north": 6}}, "a", "Alarm is full: move on"),
    ],
)
def test_an_impossible_action_says_why(setup, button, remark):
    handheld = Handheld.playing(KITE, setup=setup)
    handheld.press(button, button)
    assert (remark in handheld.text, handheld.game.turns) == (True, 0)


@pytest.mark.parametrize(("presses", "target"), [(1, "r2"), (2, "r7"), (3, "r4"), (4, "r2")])
def test_for_one_player_x_goes_on_to_the_next_jump_target(presses, target):
    handheld = Handheld.playing(RING, setup=JUMPS, rolls=[NONE])
    handheld.press(*["x"] * presses, "a")
    assert where(handheld, RING)["players"] == [target]


def test_the_knob_turns_through_lists_and_jump_targets():
    handheld = Handheld.playing(RING, "macropad", JUMPS, [NONE])
    for detents in (1, -1):
        handheld.machine.turn_knob(detents)
        handheld.machine.settle()
    handheld.press("a", "b")
    assert where(handheld, RING)["players"] == ["r4"]
    handheld.machine.turn_knob(2)
    handheld.machine.settle()
    assert "{p1} How to play" in handheld.text


def test_the_order_is_asked_only_when_it_matters():
    handheld = Handheld.playing(KITE, setup={**FORK, "aliens": {"red": "south"}}, rolls=[ALL])
    handheld.press("a", "a")
    assert "Your turn" in handheld.text
    spaces = set()
    for presses in ((), ("right",)):
        handheld = Handheld.playing(KITE, setup=FORK, rolls=[ALL])
        handheld.press("a", "a", *presses)
        assert f"Who first? {len(presses) + 1}/2" in handheld.text
        handheld.press("a")
        spaces.add(where(handheld)["aliens"]["red"])
    assert spaces == {"east", "west"}


def test_the_game_can_choose_the_order():
    handheld = Handheld.playing(KITE, setup=FORK, rolls=[ALL], options={"order": "auto"})
    handheld.press("a", "a")
    assert ("Your turn" in handheld.text, where(handheld)["aliens"]["blue"]) == (True, "north")


def test_see_ahead_marks_the_map_and_changes_nothing():
    handheld = Handheld.playing(KITE, setup=FORK)
    handheld.press("up")
    plain = handheld.machine.screen()
    handheld.press("y")
    assert handheld.machine.screen() != plain
    handheld.press("y")
    assert (handheld.machine.screen(), handheld.game.hinted) == (plain, False)


def test_a_tip_is_aimed_with_its_reason_and_marks_the_score():
    setup = {"players": ["north"], "levels": {"north": 1, "south": 2}}
    handheld = Handheld.playing(KITE, setup=setup)
    handheld.take_tip()
    assert handheld.status == "This wins with ★19"
    handheld.press("a")
    handheld.finish(b"AAA")
    handheld.press("a")
    assert "1 AAA 19✓ 1 ?" in handheld.text


def test_dash_lets_a_player_run_onto_an_alien_and_marks_the_score():
    handheld = Handheld.playing(KITE, setup={**CORNERED, "dash": True}, rolls=[NONE])
    handheld.press("right", "right")
    assert handheld.game.position.outcome == rules.PLAYING
    handheld = Handheld.playing(
        KITE, setup={**CORNERED, "dash": True, "levels": {"south": 1}}, rolls=[RED]
    )
    handheld.press("right", "right")
    handheld.finish(b"AAA")
    assert "1 AAA 1x 1 »" in handheld.text


def test_a_loss_is_reviewed_with_the_risk_taken_and_a_safer_action():
    handheld = Handheld.playing(KITE, setup=CORNERED, rolls=[RED])
    handheld.press("a", "a", "a")
    assert handheld.read_on("review.try_again") == [
        "Going back one turn",
        "You chose alarm: risk 2/6{red}{all}",
        "{red} Red steps, fuming",
        "Caught!",
        "That house was asleep",
        "Going back one turn",
        "A better move: risk 0/6",
        "Try from here?",
    ]
    handheld.press("b")
    assert "A house that still sleeps" in handheld.text
    assert "Alarms 1\nWin bonus + 0\nScore = 1" in handheld.text


def test_the_info_key_shows_who_is_in_each_stack_while_it_is_held():
    handheld = Handheld.playing(KITE, "macropad", {"aliens": {"red": "east", "blue": "east"}})
    before = handheld.machine.screen()
    handheld.machine.set_button("info", True)
    handheld.machine.run(2000)
    assert "{red}{blue}2" in handheld.text
    assert "{yellow}{green}5" in handheld.text
    handheld.machine.set_button("info", False)
    handheld.machine.settle()
    assert handheld.machine.screen() == before


def test_a_score_of_0_asks_for_no_initials():
    handheld = Handheld.playing(KITE, setup={"aliens": {"red": "north"}})
    handheld.press("down", "down", "y", "b", "a", "a")
    assert (handheld.at_title, handheld.contents.tables, handheld.contents.snapshot) == (
        True,
        {},
        None,
    )
