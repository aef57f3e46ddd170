"""The buttons do what the thumb meant. Most of these are one line of `fuss press`."""

import math
import random
import re
from pathlib import Path

import pytest

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_firmware import buttons
from fuss_firmware.game.state import Game
from fuss_tools.boards.keys import drawn_keys
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.devices import find_device
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Turn, turn_text
from fuss_tools.records.setup import read_setup
from fuss_tools.saves.reading import save_holding
from support.boards import KITE, KITE_DUO, grid, plan_of
from support.handheld import LAYOUTS, SHIPPED, Handheld, seed_for

POSITIONS = Path(__file__).parents[1] / "positions"
WAYS = {buttons.UP: (0, -1), buttons.RIGHT: (1, 0), buttons.DOWN: (0, 1), buttons.LEFT: (-1, 0)}


@pytest.fixture
def press(fuss, tmp_path):
    """From a position: the screen's text, and the turns that were played."""

    def run(start, presses, *options):
        if not start.endswith(".toml"):
            (tmp_path / "start.toml").write_text(f"format = 1\nturns = []\n{start}")
        record = tmp_path / "played.toml"
        record.unlink(missing_ok=True)
        path = POSITIONS / start if start.endswith(".toml") else tmp_path / "start.toml"
        options = ["--from", path, "--record", record, "--seed", 1, *options]
        status, text, said = fuss("press", *options, *presses.split())
        assert status == 0, said
        played = read_record(record)
        return text, [turn_text(played.plan, turn).split(", ") for turn in played.turns]

    return run


def angle(way, origin, end):
    across, down = end[0] - origin[0], end[1] - origin[1]
    cosine = (way[0] * across + way[1] * down) / math.hypot(across, down)
    return round(math.degrees(math.acos(cosine)), 4)


@pytest.mark.parametrize("device", LAYOUTS)
def test_each_key_takes_the_nearest_street_as_drawn_and_every_street_has_a_key(device):
    screen = find_device(device).screen
    for plan in SHIPPED:
        centres = lay_out(plan, screen).centres
        for space, keys in enumerate(drawn_keys(plan, screen)):
            assert set(keys.values()) == set(plan.neighbours[space])
            for key, way in WAYS.items():
                angles = {end: angle(way, centres[space], centres[end]) for end in keys.values()}
                is_only_key = list(keys.values()).count(keys.get(key)) == 1
                if key in keys and not is_only_key:
                    assert angles[keys[key]] == min(angles.values()) <= 60
                assert key in keys or min(angles.values()) > 60


def test_a_street_keeps_a_key_even_where_another_is_nearer_to_both_of_its_own():
    table = grid(2, 2) | {"start": "a", "entry": "b", "red": ["c"], "ufo": [0, 1]}
    table["spaces"] = {"a": [0, 0], "b": [30, 0], "c": [10, 11], "d": [15, 14]}
    table["streets"] = [["b", "a", "c", "d"]]
    plan = plan_of(table)
    keys = drawn_keys(plan, find_device("macropad").screen)[plan.names.index("a")]
    assert {key: plan.names[end] for key, end in keys.items()} == {
        buttons.RIGHT: "b",
        buttons.DOWN: "c",
    }


@pytest.mark.parametrize("device", LAYOUTS)
def test_the_firmware_takes_those_streets(device):
    plan, screen = SHIPPED[2], find_device(device).screen
    for space, keys in list(enumerate(drawn_keys(plan, screen)))[::3]:
        for key, end in keys.items():
            handheld = Handheld.playing(plan, device, {"players": [plan.names[space]]})
            handheld.press(buttons.NAMES[key], buttons.NAMES[key])
            assert handheld.game.position.players[0] == end


def test_down_takes_a_street_that_runs_steeply_down(press):
    assert press("down-is-refused.toml", "down down")[1][0][0] == "move fern"


@pytest.mark.parametrize("device", LAYOUTS)
def test_a_refused_key_shows_an_arrow_for_each_street_until_the_next_press(device):
    handheld = Handheld.playing(KITE, device)
    handheld.press("up")
    assert (handheld.text.count("↓"), "No street" in handheld.text) == (1, True)
    handheld.press("down")
    assert "↓" not in handheld.text


@pytest.mark.parametrize("habit", ["right right", "right right right right", "right a a a"])
def test_a_habit_does_not_walk_into_an_alien(press, habit):
    text, turns = press("certain-capture.toml", habit)
    assert ("You'd lose! Ⓨgo" in text, turns) == (True, [])


def test_another_button_does_and_b_thinks_better_of_it(press):
    assert press("certain-capture.toml", "right right y")[1] == [["move rose"]]
    text, turns = press("certain-capture.toml", "right right b")
    assert ("Ⓑmenu" in text, turns) == (True, [])


def test_it_asks_even_when_no_risk_is_shown():
    handheld = Handheld.playing(
        KITE, setup={"aliens": {"red": "north"}}, options={"show_risk": "off"}
    )
    handheld.press("down", "down", "down")
    assert ("You'd lose!" in handheld.text, handheld.game.turns) == (True, 0)


FAR_HOUSE = 'board = "{}"\n[setup]\nplayers = ["{}"]'.format(
    "solo",
    max(
        SHIPPED[0].names[:10],
        key=lambda n: SHIPPED[0].board.distance(SHIPPED[0].entry, SHIPPED[0].names.index(n)),
    ),
)


@pytest.mark.parametrize("gap", [100, 200, 500])
def test_eight_quick_taps_raise_four_safe_alarms(press, gap):
    assert [turn[0] for turn in press(FAR_HOUSE, "a " * 8, "--gap", gap)[1]] == ["alarm"] * 4


def test_a_press_that_ends_an_animation_aims_but_never_asks_the_coach_or_pauses(press):
    assert "Alarm: risk 0/6" in press(FAR_HOUSE, "a a a", "--gap", 100)[0]
    for button in "by":
        assert "Ⓑmenu" in press(FAR_HOUSE, f"a a {button}", "--gap", 100)[0]


@pytest.mark.parametrize(("gap", "played"), [(100, 0), (250, 0), (350, 1)])
def test_a_risk_goes_only_after_it_has_been_seen(press, gap, played):
    plan = read_record(POSITIONS / "certain-capture.toml").plan
    house = next(h for h in range(plan.reds) if plan.neighbours[h])
    start = f'board = "short-solo"\n[setup]\nplayers = ["{plan.names[house]}"]\n'
    start += f'aliens = {{ red = "{plan.names[plan.neighbours[house][0]]}" }}'
    assert len(press(start, "a a", "--gap", gap)[1]) == played


def test_bounce_is_one_press(press):
    text, turns = press(FAR_HOUSE, "a a", "--gap", 20)
    assert ("Alarm: risk" in text, turns) == (True, [])


def test_a_tip_with_a_pass_shows_the_risk_with_that_pass(press):
    assert re.search(r"◆\{red\}.* 0/4", press("pass-is-safe.toml", "y")[0])
    assert "Pass {red}? 0/4\nⒶyes Ⓑno 2/5" in press("pass-is-safe.toml", "y a")[0]


@pytest.mark.parametrize(
    ("direction", "shown"), [("right", "Jump ◆{red}: risk 0/5"), ("left", "Jump: risk 0/6")]
)
def test_a_tips_pass_stays_for_as_long_as_its_jump_is_aimed(press, direction, shown):
    start = """board = "estate-19"
        [setup]
        players = ["a4", "a4"]
        dawn = 28
        panic = 4
        aliens = { red = "e4", yellow = "e2", blue = "e4" }
        chasing = { red = 1, yellow = 2, green = 2, blue = 1, black = 1, white = 1 }
        levels = { a2 = 2, a4 = 2, e4 = 2, f3 = 2 }"""
    assert shown in press(start, f"y {direction}")[0]


def test_the_review_knows_that_a_pass_was_safer():
    record = read_record(POSITIONS / "pass-is-safe.toml")
    game = Game(record.plan.identity, record.start, 0)
    while game.seed < 99 and (game.turns, game.roll()) != (1, rules.RED):
        game.seed, game.position.turns = game.seed + 1, 1
    game.position.turns = 0
    handheld = Handheld(nvm=save_holding(game))
    handheld.press("a", "y", "a", "a", "b", "a")
    pages = "\n".join(handheld.read_on("review.try_again"))
    assert re.search(r"(?i)better.*◆\{red\} 0/4\n.*And then pass \{red\}", pages), pages


@pytest.mark.parametrize("seed", range(4))
def test_the_risk_on_the_screen_is_the_engines_for_what_is_then_played(seed):
    chance, plan = random.Random(seed), SHIPPED[1]
    for _ in range(8):
        position = Position(plan.board)
        position.players[:] = chance.sample(range(plan.board.size), 2)
        near = sorted(
            range(plan.board.size), key=lambda s: plan.board.distance(s, position.players[0])
        )
        position.aliens = chance.choices(near[1:9], k=6)
        position.levels[1:] = chance.choices([0, 1, 2, 2, 3], k=9)
        handheld = Handheld(nvm=save_holding(Game(plan.identity, position, seed)))
        handheld.press("a")
        if chance.random() < 0.4:
            handheld.take_tip()
        else:
            handheld.aim(chance.choice(position.legal_actions()))
            handheld.press(*["x"] * chance.randrange(2))
        shown = re.findall(r"(\d)/(\d)(?!\d)", handheld.status)[-1]
        handheld.go()
        handheld.press(*["a"] * ("↔which" in handheld.text))
        acted = position.after(handheld.game.action, handheld.game.passed)
        assert tuple(map(int, shown)) == (len(odds.fatal_faces(acted)), len(acted.faces()))


def test_a_planned_pass_opens_on_the_best_one(press):
    start = 'board = "short-duo"\n[setup]\nplayers = ["cat-4", "dog-4"]\n'
    start += 'aliens = { green = "cat-3", blue = "cat-5" }'
    assert "Pass {green}? 0/4" in press(start, "a x a")[0]


def test_the_coachs_pass_does_not_follow_the_player_to_another_action(press):
    assert "{p1} Alarm: risk 2/5" in press("pass-is-safe.toml", "y b a")[0]


def test_a_riskier_answer_to_the_pass_goes_only_after_it_has_been_seen():
    record = read_record(POSITIONS / "pass-is-safe.toml")
    handheld = Handheld(nvm=save_holding(Game(record.plan.identity, record.start, 1)))
    handheld.press("a", "y", "a")
    handheld.machine.tap("a")
    while "↔which" not in handheld.text:
        handheld.machine.run(10)
    handheld.press("b")
    assert "Ⓑno 2/5" in handheld.text
    handheld.press("b")
    assert (handheld.game.rolled is not None, handheld.game.passed) == (True, None)


def test_the_review_counts_a_pass_that_was_made():
    setup = {"players": ["north", "porch"], "aliens": {"red": "east", "yellow": "west"}}
    position = read_setup(KITE_DUO, setup, "setup")
    alarm = rules.ALARM + position.players[0]
    seed = seed_for(position.after(alarm, rules.RED), [rules.YELLOW])
    handheld = Handheld(
        nvm=save_holding(Game(KITE_DUO.identity, position, seed)), added=(KITE_DUO,)
    )
    handheld.press("a")
    handheld.play_turn(Turn(alarm, rules.RED))
    handheld.press("a", "a")
    assert handheld.status == "1{p1} You chose alarm ◆{red} 2/4"


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
def test_b_and_then_a_plays_on_and_never_asks_the_coach(device):
    handheld = Handheld.playing(KITE, device)
    shown = handheld.machine.screen()
    handheld.press("b", "a")
    assert handheld.machine.screen() == shown


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize("device", ["pico-lcd13", "picopad", "sprig"])
def test_every_hint_is_spelled_out_on_a_house_with_a_jump_and_a_pass(device, language):
    plan = SHIPPED[1]
    setup = {"players": list(plan.names[:2]), "levels": dict.fromkeys(plan.names[:4], 2)}
    handheld = Handheld.playing(plan, device, setup, options={"language": language})
    for names in (
        "alarm jump tip menu move",
        "go target pass look cancel",
        "go target drop_pass look cancel",
    ):
        hints = [handheld.words(f"hint.{name}") for name in names.split()]
        assert handheld.text.split("\n")[-1] == " ".join(hints)
        handheld.press("x")
