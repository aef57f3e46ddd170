import pytest

from fuss_engine import rules
from fuss_engine.rules import ALL, BLACK, BLUE, GREEN, NONE, RED, WHITE, YELLOW
from fuss_tools.records.record import ROLLS
from support.boards import KITE, KITE_DUO
from support.handheld import DEVICES, Handheld

OFF = (0, 0, 0)
ALIENS = {
    RED: (31, 0, 0),
    YELLOW: (31, 22, 0),
    GREEN: (0, 31, 0),
    BLUE: (0, 0, 31),
    BLACK: (14, 0, 24),
    WHITE: (31, 31, 31),
}


def during_roll(roll, device="pico-lcd13", **options):
    """The handheld at the first moment that its screen names the roll."""
    pair = roll in (BLACK, WHITE)
    plan, setup = (KITE_DUO, {"first": 2}) if pair else (KITE, {})
    handheld = Handheld.playing(plan, device, setup, [roll], options)
    handheld.press("down")
    handheld.machine.tap("down")
    for _ in range(500):
        if handheld.words(f"roll.{ROLLS[roll]}") in handheld.text:
            return handheld
        assert set(handheld.chip.leds()) == {OFF}, "the lights must not give the roll away"
        handheld.machine.run(2)
    raise AssertionError(handheld.text)


@pytest.mark.parametrize(
    ("roll", "frame"),
    [
        *((alien, [ALIENS[alien]] * 8) for alien in (RED, YELLOW, GREEN, BLUE, WHITE)),
        (BLACK, [ALIENS[BLACK], OFF] * 4),
        (ALL, [ALIENS[alien] for alien in (RED, YELLOW, GREEN, BLUE)] * 2),
        (NONE, [(0, 12, 12), OFF, OFF, OFF] * 2),
    ],
)
def test_each_roll_lights_its_own_pattern_in_step_with_the_screen(roll, frame):
    assert during_roll(roll).chip.leds() == frame


def test_a_single_led_shows_the_colours_of_all_in_turn():
    handheld, seen = during_roll(ALL, "picosystem"), set()
    for _ in range(60):
        seen.update(handheld.chip.leds())
        handheld.machine.run(10)
    assert seen == {(127, 0, 0), (127, 88, 0), (0, 127, 0), (0, 0, 127)}


@pytest.mark.parametrize("device", DEVICES[:3])
def test_the_leds_draw_under_150_ma_at_their_brightest(device):
    leds = during_roll(WHITE, device, lights="high").chip.leds()
    milliamps = sum(1 + 20 * sum(led) / 255 for led in leds)
    assert 120 < milliamps < 150


def test_lights_can_be_switched_off():
    assert set(during_roll(WHITE, lights="off").chip.leds()) == {OFF}


def test_usable_macropad_keys_glow_between_rolls():
    handheld = Handheld.playing(KITE, "macropad")
    lit = [key + 1 for key, led in enumerate(handheld.chip.leds()) if led != OFF]
    assert lit == [5, 6, 7, 11]  # info, Y, B, and the one street
    assert max(map(max, handheld.chip.leds())) < 10


def tones(handheld, button):
    heard = []
    handheld.machine.watchers.append(lambda: heard.append(handheld.chip.tone()))
    handheld.press(button)
    return list(dict.fromkeys(tone for tone in heard if tone))


def test_each_alien_has_its_note():
    handheld = Handheld.playing(KITE, "macropad", rolls=[ALL])
    handheld.press("down")
    assert tones(handheld, "down") == [262, 330, 392, 523]


@pytest.mark.parametrize(("sound", "expected"), [("on", [650, 740, 830]), ("off", [])])
def test_the_alarm_rises_unless_sound_is_off(sound, expected):
    setup = {"players": ["north"], "levels": {"north": 2}}
    handheld = Handheld.playing(KITE, "picopad", setup, [NONE], {"sound": sound})
    handheld.press("a")
    assert tones(handheld, "a") == expected
    assert handheld.chip.tone() == 0


def test_nothing_is_written_while_a_sound_plays():
    setup = {"players": ["north"], "levels": {"north": 2}}
    handheld = Handheld.playing(KITE, "macropad", setup, [NONE, NONE], {"speed": "none"})
    during_writes = []
    handheld.chip.nvm.listeners.append(lambda *_: during_writes.append(handheld.chip.tone()))
    for _ in range(4):
        sounding = handheld.chip.tone()
        handheld.machine.tap("a")
    assert sounding, "the second alarm should have been raised over the first one's tune"
    assert (during_writes, handheld.game.position.outcome) == ([0, 0], rules.PLAYING)


def test_the_amplifier_is_on_only_while_a_note_sounds():
    handheld, seen = Handheld.playing(KITE, "macropad", rolls=[ALL]), set()
    chip = handheld.chip
    amplifier = chip.pin_at(chip.parts.speaker.amplifier)
    handheld.machine.watchers.append(lambda: seen.add((amplifier.level > 0, chip.tone() > 0)))
    handheld.press("down", "down")
    assert (seen, amplifier.level) == ({(False, False), (True, True)}, 0)
