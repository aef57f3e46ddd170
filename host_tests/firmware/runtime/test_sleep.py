import pytest

from fuss_engine.rules import RED
from fuss_firmware.drive import RELEASE_FILE
from support.boards import KITE
from support.handheld import MAIN_DEVICES, Handheld


@pytest.mark.parametrize("device", MAIN_DEVICES)
def test_it_sleeps_when_idle_and_any_button_wakes_it_and_does_nothing_else(device):
    handheld = Handheld.playing(KITE, device, rolls=[RED])
    handheld.press("down", "down", "a")
    shown, leds = handheld.machine.screen(), handheld.chip.leds()
    handheld.machine.run(170_000)
    assert handheld.machine.screen() == shown
    handheld.machine.run(15_000)
    assert (handheld.machine.screen().getbbox(), set(handheld.chip.leds())) == (None, {(0, 0, 0)})
    handheld.press("a")
    handheld.machine.settle()
    assert (handheld.machine.screen(), handheld.chip.leds(), handheld.game.turns) == (
        shown,
        leds,
        1,
    )


def test_an_update_restarts_a_sleeping_game():
    handheld = Handheld.playing(KITE)
    handheld.machine.run(185_000)
    assert (handheld.machine.screen().getbbox(), handheld.machine.resets) == (None, 0)
    handheld.chip.drive.files[RELEASE_FILE] = b"another release"
    handheld.machine.run(1000)
    assert (handheld.machine.resets, "Continue" in handheld.text) == (1, True)
