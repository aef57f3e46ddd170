"""Every lesson can be followed as it is written."""

import pytest

from fuss_firmware.saves import log
from fuss_tools.build.lessons import lessons
from fuss_tools.files.settings import settings_record
from fuss_tools.saves.reading import resuming, save_holding
from support.handheld import Handheld

# What each caption tells the player to press. A comma parts the captions.
AS_WRITTEN = [
    "a, right right, right right, a a, a, a, a a, a",
    "a, a, a right right, y a, a",
    "a, a a, right right, a",
    "a, x right a, right right, a a, a",
    "right y right, a a, a",
    "a, right right right left a, a",
    "a a, a a, a",
    "a, a, a, a x a a, right right, a",
    "a, a, a a, a a, right right, up up, a a, a",
]
UNUSUAL = {"one_press": "on", "show_risk": "off", "order": "auto", "dash": "on", "speed": "none"}


def in_lesson(number, device="pico-lcd13", **options):
    sector = save_holding(None, settings_record(**options))
    return Handheld(device, resuming(sector, "fuss_firmware.modes.lesson", number))


def caption(handheld):
    return " ".join(handheld.text.split())


@pytest.mark.parametrize("options", [{}, UNUSUAL], ids=["as shipped", "every setting changed"])
@pytest.mark.parametrize("number", range(len(lessons())))
def test_the_presses_that_the_captions_name_lead_through(number, options):
    handheld = in_lesson(number, **options)
    for step, presses in zip(lessons()[number].steps, AS_WRITTEN[number].split(","), strict=True):
        assert handheld.words(step.otherwise)[:12].strip() in caption(handheld)
        handheld.press(*presses.split())
    done = lessons()[number].id
    assert handheld.contents.fact(log.LESSONS) == (1 << done).to_bytes(1 + done // 8, "little")


def test_one_press_does_not_skip_the_preview():
    handheld = in_lesson(4, one_press="on")
    handheld.press("right")
    aimed = handheld.machine.screen()
    handheld.press("y")
    assert ("Move" in handheld.status, handheld.machine.screen() != aimed) == (True, True)


@pytest.mark.parametrize(
    ("presses", "said"), [("a", "from two sides"), ("right a", "one bunch. That")]
)
def test_the_lesson_on_orders_tells_what_the_chosen_one_did(presses, said):
    handheld = in_lesson(5)
    handheld.press("a", "right", "right", *presses.split())
    assert said in caption(handheld)


def test_b_answers_no_to_the_pass_and_the_lesson_asks_again():
    handheld = in_lesson(7)
    handheld.press("a", "a", "a", "a", "x", "a", "b")
    assert handheld.status == "1{p1} No: pass {red}, with Ⓐ"
    handheld.machine.run(2000)
    handheld.press("a")
    assert "Now {red} chases" in handheld.text


def test_a_lesson_has_its_tick_by_the_time_it_says_well_done():
    handheld = in_lesson(0)
    handheld.press(*AS_WRITTEN[0].replace(",", "").split()[:-1])
    assert "Well done!" in caption(handheld)
    handheld.cut_power()
    handheld.choose("Learn")
    assert "Moving and alarms ✓" in handheld.text
