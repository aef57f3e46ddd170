"""The big moments: that each comes when it should, can be skipped, and never flickers."""

import numpy
import pytest
from PIL import Image

from fuss_engine.rules import ALL, GREEN, NONE, RED
from fuss_tools.boards.files import find_board
from fuss_tools.files.languages import languages
from support.boards import KITE
from support.handheld import MAIN_DEVICES, Handheld

ENGLISH = languages()[0].texts
DUO, SHORT = find_board("duo"), find_board("short-solo")


def at_a_house(plan, level, others=0):
    """Red is next door to the player, whose action is to raise the alarm."""
    names, players = plan.names, [plan.names[0], plan.names[1]][: plan.players]
    levels = {**dict.fromkeys(names[: plan.reds], others), names[0]: level}
    return {"players": players, "levels": levels, "aliens": {"red": names[plan.neighbours[0][0]]}}


MOMENTS = {
    "safe": (SHORT, at_a_house(SHORT, 1), GREEN),
    "escape": (SHORT, at_a_house(SHORT, 0), NONE),
    "card": (DUO, at_a_house(DUO, 0), GREEN),
    "shelter": (SHORT, at_a_house(SHORT, 1), RED),
    "capture": (SHORT, at_a_house(SHORT, 0), ALL),
    "win": (SHORT, at_a_house(SHORT, 1, others=2), NONE),
}


def begin(moment, device="pico-lcd13", **options):
    plan, setup, roll = MOMENTS[moment]
    handheld = Handheld.playing(plan, device, setup, [roll], options)
    handheld.press("a")
    handheld.machine.run(400)
    handheld.machine.tap("a")
    return handheld


def effects(handheld):
    modules = handheld.machine.interpreter.modules
    return {name.rpartition(".")[2] for name in modules if ".effects." in name} - {"overlays"}


def watch(handheld, ms):
    """Every line that was shown, and every effect that was loaded."""
    lines, loaded = set(), set()
    for _ in range(ms // 100):
        lines.update(handheld.text.split("\n"))
        loaded |= effects(handheld)
        handheld.machine.run(100)
    handheld.check_health()
    return lines, loaded


def test_a_safe_roll_is_quick_and_loads_nothing():
    lines, loaded = watch(begin("safe"), 1000)
    assert loaded == set()
    assert "{green} Green squelches on" in lines
    assert any("Ⓑmenu" in line for line in lines)


@pytest.mark.parametrize(
    ("moment", "modules", "texts"),
    [
        ("escape", {"risky_roll", "close_call"}, ["drama.anything_but", "drama.escape"]),
        ("shelter", {"close_call"}, ["grumble.red"]),
        ("capture", {"risky_roll", "capture"}, ["gloat.red", "drama.taken"]),
        ("win", {"victory"}, ["drama.retreat", "ending.all_awake"]),
    ],
)
def test_each_moment_has_its_scene_and_its_words(moment, modules, texts):
    lines, loaded = watch(begin(moment), 6000)
    assert loaded == modules
    for name in texts:
        starts = [choice[:12] for choice in ENGLISH[name].split("\t")]
        assert any(start in line for start in starts for line in lines), name


@pytest.mark.parametrize("device", MAIN_DEVICES)
def test_how_the_moments_look(device, golden):
    shots = []
    for moment, waits in {
        "escape": (500, 700, 500, 815),
        "card": (312, 1388),
        "shelter": (1400,),
        "capture": (2600, 1600, 1600),
        "win": (1600, 1200),
    }.items():
        machine = begin(moment, device).machine
        for ms in waits:
            machine.run(ms)
            shots.append(machine.screen())
    golden(f"moments-{device}", shots)


@pytest.mark.parametrize("device", MAIN_DEVICES)
@pytest.mark.parametrize(
    ("moment", "after_ms"),
    [("escape", 500), ("escape", 2500), ("shelter", 1000), ("capture", 3800)],
)
def test_a_scene_that_is_skipped_leaves_what_one_that_is_watched_does(moment, after_ms, device):
    watched, skipped = begin(moment, device), begin(moment, device)
    watched.machine.settle()
    skipped.machine.run(after_ms)
    skipped.machine.tap("y")
    skipped.machine.run(20)
    assert skipped.machine.screen() == watched.machine.screen()


def test_with_animation_off_a_risky_roll_has_no_scene():
    handheld = begin("escape", speed="none")
    assert (effects(handheld), handheld.game.turns) == (set(), 1)
    assert "Ⓑmenu" in handheld.text


def test_the_lights_spin_through_the_chasers_and_land_on_the_roll():
    handheld, first_led = begin("card"), []
    for _ in range(75):
        first_led.append(handheld.chip.leds()[0])
        handheld.machine.run(20)
    red, yellow, green, off = (31, 0, 0), (31, 22, 0), (0, 31, 0), (0, 0, 0)
    changes = [led for at, led in enumerate(first_led) if first_led[at - 1 : at] != [led]]
    assert changes == [off, red, yellow, green, off, red, off, green]
    assert handheld.chip.leds() == [green] * 8


def test_the_lights_setting_holds_in_a_scene():
    handheld, seen = begin("capture", lights="off"), set()
    handheld.machine.watchers.append(lambda: seen.update(handheld.chip.leds()))
    handheld.machine.settle()
    assert seen == {(0, 0, 0)}


def most_flashes(samples, threshold):
    """In any second, of any value. As in WCAG, a flash is a pair of opposing changes."""
    times, most = [time for time, _ in samples], 0
    for values in numpy.array([values for _, values in samples]).T.tolist():
        turns, rising, extreme = [], None, values[0]
        for time, value in zip(times, values, strict=True):
            if rising is not None and (value > extreme) == rising:
                extreme = value
            elif abs(value - extreme) >= threshold:
                rising, extreme = value > extreme, value
                turns.append(time)
        most = max([most, *(sum(0 <= t - start < 1000 for t in turns) for start in turns)])
    return most / 2


def test_the_flash_meter_tells_three_from_four():
    def blinking(ms):
        return [(step * ms, [step % 2]) for step in range(20)]

    assert (most_flashes(blinking(167), 1), most_flashes(blinking(125), 1)) == (3, 4)


class Meter:
    """Each channel of each LED, and the luminance of each sixteenth of the screen."""

    def __init__(self, machine):
        self.machine, self.leds, self.screen, self.seen = machine, [], [], None
        machine.watchers.append(self.look)

    def look(self):
        machine, now = self.machine, self.machine.chip.now
        leds = [channel for led in machine.chip.leds() for channel in led]
        if not self.leds or leds != self.leds[-1][1]:
            self.leds.append((now, leds))
        if machine.activity() != self.seen:
            self.seen = machine.activity()
            linear = machine.screen().convert("L").point(lambda v: 255 * (v / 255) ** 2.2)
            self.screen.append((now, list(linear.resize((4, 4), Image.Resampling.BOX).tobytes())))

    def check(self):
        assert 0 < most_flashes(self.leds, 1) <= 3
        assert most_flashes(self.screen, 25) <= 3


@pytest.mark.parametrize(
    ("device", "speed"),
    [("pico-lcd13", "fast"), ("macropad", "fast"), ("macropad", "normal"), ("macropad", "slow")],
)
@pytest.mark.parametrize("moment", ["escape", "card", "shelter", "capture", "win"])
def test_no_moment_flashes_more_than_three_times_a_second(moment, device, speed):
    machine = begin(moment, device, speed=speed).machine
    meter = Meter(machine)
    machine.settle()
    machine.run(1200)
    meter.check()


@pytest.mark.parametrize("device", ["macropad", "picosystem"])
def test_nor_do_quick_presses_with_animation_off(device):
    handheld = Handheld.playing(
        KITE, device, at_a_house(KITE, 2) | {"aliens": {}}, [], {"speed": "none"}
    )
    meter = Meter(handheld.machine)
    for _ in range(8):
        handheld.machine.tap("a")
    handheld.machine.run(500)
    assert handheld.game.turns >= 3
    meter.check()


@pytest.mark.parametrize(
    ("level", "stands_on", "cause"),
    [
        (0, "street", "The open street is no shelter."),
        (1, "house", "A house that still sleeps is no shelter."),
        (2, "house", "Alarm level 2 is too low for 2 aliens."),
    ],
)
def test_the_end_screen_names_the_cause(level, stands_on, cause):
    goal = 0 if stands_on == "house" else SHORT.reds
    start, lair = SHORT.neighbours[goal][:2]
    setup = {
        "players": [SHORT.names[start]],
        "levels": {SHORT.names[0]: level},
        "aliens": dict.fromkeys(("red", "blue"), SHORT.names[lair]),
    }
    handheld = Handheld.playing(SHORT, "macropad", setup, [ALL], {"speed": "none", "order": "auto"})
    handheld.aim(goal)
    handheld.go()
    handheld.press("b")
    assert cause in handheld.text.replace("\n", " ")


@pytest.mark.parametrize("device", ["macropad", "thumby-color"])
def test_six_fatal_cards_fit_beside_the_movers_name(device):
    setup = at_a_house(DUO, 0)
    chasers = ["red", "yellow", "green", "blue", "black"]
    setup["aliens"] = dict.fromkeys(chasers, setup["aliens"]["red"])
    setup["chasing"] = {**dict.fromkeys(chasers, 1), "white": 2}
    handheld = Handheld.playing(DUO, device, setup, [NONE])
    handheld.press("a")
    handheld.machine.run(400)
    handheld.machine.tap("a")
    handheld.machine.run(500)
    assert "1{p1}Not these {red}{yellow}{green}{blue}{black}{all}" in handheld.text
    handheld.check_health()
