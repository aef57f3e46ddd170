"""A jump is picked by direction, with every target's risk in sight."""

import itertools
import re

import pytest

from fuss_engine import odds, rules
from fuss_firmware.buttons import DIRECTIONS
from fuss_firmware.play.jumps import toward
from fuss_tools.boards.files import find_board
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.devices import find_device
from support.boards import KITE_DUO, plan_of
from support.handheld import SHIPPED, Handheld

ARMS = {"north": [2, 0], "east": [4, 2], "south": [2, 4], "west": [0, 2], "far-east": [6, 2]}
CROSS = plan_of(
    {
        "format": 1,
        "name": "Cross",
        "players": 1,
        "start": "middle",
        "entry": "gate",
        "ufo": [0, 0],
        "red": [*ARMS, "middle", "gate"],
        "streets": [
            ["gate", "north", "middle", "south"],
            ["west", "middle", "east", "far-east"],
        ],
        "spaces": {**ARMS, "middle": [2, 2], "gate": [1, 0]},
    }
)
AWAKE = {"levels": dict.fromkeys([*ARMS, "middle"], 2)}


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
@pytest.mark.parametrize(
    ("presses", "house"),
    [
        ("up", "north"),
        ("down", "south"),
        ("left", "west"),
        ("right", "east"),
        ("right right", "far-east"),
        ("right right right", "far-east"),
    ],
)
def test_a_direction_picks_the_house_that_lies_that_way(device, presses, house):
    handheld = Handheld.playing(CROSS, device, AWAKE, [rules.NONE])
    handheld.command("x", "jump")
    handheld.press(*presses.split(), "a")
    assert CROSS.names[handheld.game.position.players[0]] == house


def test_a_jump_to_the_house_next_door_takes_two_presses():
    handheld = Handheld.playing(CROSS, setup={**AWAKE, "players": ["far-east"]}, rolls=[rules.NONE])
    handheld.press("x", "a")
    assert CROSS.names[handheld.game.position.players[0]] == "east"


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled", "sprig"])
def test_every_target_shows_its_risk_at_once_and_only_while_a_jump_is_aimed(device):
    setup = {**AWAKE, "aliens": {"red": "east", "yellow": "east", "green": "south"}}
    handheld = Handheld.playing(CROSS, device, setup)
    position, resting = handheld.game.position, handheld.machine.screen()
    jumps = [action for action in position.legal_actions() if action & rules.KIND == rules.JUMP]
    handheld.command("x", "jump")
    on_the_map = handheld.text.partition(handheld.status)[0].split()
    risks = ["{}/{}".format(*odds.risk(position, jump)) for jump in jumps]
    assert sorted(word for word in on_the_map if word[0].isdigit()) == sorted(risks)
    assert len(set(risks)) > 2
    handheld.press("b")
    assert handheld.machine.screen() == resting


def test_a_tip_to_jump_shows_its_own_risk_alone_until_the_player_looks_at_another_house():
    plan = find_board("short-solo")
    levels = dict.fromkeys(plan.names[: plan.reds - 1], 2)
    far = max(range(plan.reds - 1), key=lambda house: plan.board.distance(house, plan.reds - 1))
    handheld = Handheld.playing(plan, setup={"players": [plan.names[far]], "levels": levels})
    handheld.press("y", "a")
    assert re.findall(r"\d/6", handheld.text) == ["0/6"]
    handheld.press("x")
    assert len(re.findall(r"\d/6", handheld.text)) == 1 + (plan.reds - 2)


def test_the_targets_risks_follow_a_planned_pass():
    plan = find_board("short-duo")
    setup = {"players": plan.names[:2], "levels": dict.fromkeys(plan.names[:4], 2)}
    handheld = Handheld.playing(plan, setup={**setup, "players": list(plan.names[:2])})
    handheld.press("x")
    assert handheld.text.count("0/5") == 4
    handheld.press("x")
    assert (handheld.text.count("0/5"), handheld.text.count("0/4")) == (0, 4)


@pytest.mark.parametrize("device", ["pico-lcd13", "picopad", "pico-oled", "thumby-color"])
def test_directions_lead_to_every_target_whichever_houses_are_targets(device):
    for plan in SHIPPED:
        centres = lay_out(plan, find_device(device).screen).centres[: plan.reds]
        for count in range(2, plan.reds):
            for houses in itertools.islice(itertools.combinations(centres, count), 0, None, 3):
                steps = [{toward(houses, at, way) for way in DIRECTIONS} for at in range(count)]
                for start in range(count):
                    reached = [start]
                    for house in reached:
                        reached += steps[house] - set(reached)
                    assert len(reached) == count, (plan.key, houses)


LAST_ALIEN = {"red": 1, **dict.fromkeys(["yellow", "green", "blue", "black", "white"], 2)}


@pytest.mark.parametrize(
    ("setup", "reason"),
    [({"panic": 0}, "No panic token is left"), ({"chasing": LAST_ALIEN}, "Your last alien stays")],
)
def test_x_says_why_there_is_no_pass_and_the_aim_stays(setup, reason):
    handheld = Handheld.playing(KITE_DUO, setup=setup)
    handheld.press("down")
    aimed = handheld.machine.screen()
    handheld.press("x")
    assert reason in handheld.status
    handheld.machine.run(2000)
    assert handheld.machine.screen() == aimed
    handheld.press("x", "a")
    assert handheld.game.turns == 1


def test_x_jumps_until_something_is_aimed_and_then_passes_as_the_help_says():
    plan = find_board("short-duo")
    setup = {"players": list(plan.names[:2]), "levels": dict.fromkeys(plan.names[:2], 2)}
    handheld = Handheld.playing(plan, setup=setup)
    assert "aim, press Ⓧ, and go" in handheld.words("help.two_players")
    handheld.press("x")
    assert handheld.status == "1{p1} Jump: risk 0/5"
    handheld.press("b", "a", "x")
    assert "Alarm ◆" in handheld.status
    elsewhere = Handheld.playing(KITE_DUO)
    elsewhere.press("x")
    assert elsewhere.status == "1{p1} To pass, aim first"
