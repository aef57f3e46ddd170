"""Each setting does what its name says."""

import pytest

from fuss_engine import odds, rules
from fuss_firmware.saves import log
from fuss_tools.devices import shipped_devices
from fuss_tools.files.settings import settings_record
from support.boards import KITE, KITE_DUO
from support.handheld import Handheld


def test_slow_is_slower_than_normal_and_fast_is_faster():
    def turn_takes(speed):
        handheld = Handheld.playing(KITE, rolls=[rules.RED], options={"speed": speed})
        handheld.press("down")
        handheld.machine.tap("down", hold_ms=10)
        start = handheld.chip.now
        while "Your turn" not in handheld.text:
            handheld.machine.run(4)
        return handheld.chip.now - start

    none, fast, normal, slow = map(turn_takes, ("none", "fast", "normal", "slow"))
    assert none < fast < normal < slow


def test_the_lights_get_brighter_from_low_to_high():
    handheld, reds = Handheld(), []
    handheld.choose("Settings")
    handheld.point_at("Lights")
    for _ in ("high", "off", "low", "medium"):
        handheld.press("right")
        reds.append(handheld.chip.leds()[0][0])
    high, off, low, medium = reds
    assert 0 == off < low < medium < high


@pytest.mark.parametrize("dash", [False, True])
def test_a_new_game_takes_the_house_rule(dash):
    handheld = Handheld()
    handheld.choose("Settings")
    handheld.point_at("Dash")
    handheld.press(*["right"] * dash, "b")
    handheld.start_main_board(1)
    assert handheld.game.position.dash == dash


def test_the_automatic_order_is_a_safe_one():
    setup = {"players": ["north", "west"], "levels": {"north": 1}}
    setup["aliens"] = {"red": "south", "yellow": "east"}
    handheld = Handheld.playing(KITE_DUO, setup=setup, rolls=[rules.ALL], options={"order": "auto"})
    acted = handheld.game.position.after(rules.ALARM + KITE_DUO.names.index("north"))
    assert [end.outcome for _, end in odds.endings(acted)] == [rules.PLAYING, rules.CAUGHT]
    handheld.press("a", "a")
    assert "{p2} Player 2" in handheld.text


@pytest.mark.parametrize(
    ("name", "choice"),
    {
        "language": "hu",
        "sound": "off",
        "lights": "high",
        "speed": "fast",
        "show_risk": "off",
        "one_press": "on",
        "order": "auto",
        "dash": "on",
    }.items(),
)
def test_every_setting_is_stored(name, choice):
    handheld = Handheld("macropad")
    handheld.choose("Settings")
    handheld.point_at(f"setting.{name}")
    handheld.press("right")
    handheld.cut_power()
    assert handheld.contents.fact(log.SETTINGS) == settings_record(**{name: choice})


def test_a_means_ok_and_changes_nothing():
    handheld = Handheld()
    handheld.choose("Settings")
    assert "ⒶOK" in handheld.text
    handheld.press("a")
    assert (handheld.at_title, handheld.contents.fact(log.SETTINGS)) == (True, settings_record())


def test_the_hints_follow_the_row():
    handheld = Handheld()
    handheld.choose("Settings")
    handheld.press("up")
    assert handheld.text.endswith("↕choose Ⓐerase Ⓑback")
    handheld.press("b")
    handheld.choose("Two players")
    handheld.press("a")
    hints = []
    for _ in range(3):
        hints.append(handheld.text.split("\n")[-1])
        handheld.press("down")
    assert hints == ["↕choose Ⓐstart Ⓑback", "↔change Ⓐnumber Ⓑback", "↔change ⒶOK Ⓑback"]
    handheld.press("a", "a")
    assert list(handheld.game.position.chasing) == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("device", shipped_devices(), ids=lambda device: device.name)
def test_a_device_offers_only_what_it_has(device):
    handheld = Handheld.playing(KITE_DUO, device.name)
    assert ("ⓘ" in handheld.text) == (device.screen.tiny and handheld.has("info"))
    handheld.press("b")
    handheld.choose("Settings")
    assert ("Sound" in handheld.text) == ("SPEAKER" in device.values)
