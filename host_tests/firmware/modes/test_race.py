"""A game against the clock, through the buttons."""

import pytest

from fuss_engine import rules
from fuss_engine.route import turns_to_win
from fuss_firmware.game.saved import is_finished
from fuss_firmware.saves.contents import Contents
from fuss_tools.boards.files import find_board
from fuss_tools.records.tour import tour
from fuss_tools.saves.reading import awaits_score
from support.handheld import Handheld, racing
from support.pieces import sprites_of

PLAN = find_board("estate-9")
# On the last sleeping house, which wants two alarms.
NEARLY = {"players": [PLAN.names[0]], "levels": dict.fromkeys(PLAN.names[1 : PLAN.reds], 2)}
QUIET = [rules.NONE] * 3


def step(handheld):
    handheld.aim(handheld.game.position.legal_actions()[0])
    handheld.go()


def too_late(device="pico-lcd13", **more):
    """Walking off the last house has just thrown the game away."""
    handheld = racing("estate-9", device, NEARLY, turns_left=3, rolls=QUIET, **more)
    assert handheld.words("play.too_late") not in handheld.text
    step(handheld)
    return handheld


def at_dawn(**more):
    handheld = too_late(**more)
    handheld.press("b")
    step(handheld)
    step(handheld)
    return handheld


@pytest.mark.parametrize("key", ["estate-100", "estate-97"])
@pytest.mark.parametrize("device", ["pico-lcd13", "macropad", "thumby-color"])
def test_the_turns_left_stay_on_the_screen_and_survive_a_power_cut(device, key):
    handheld = racing(key, device, turns_left=80)
    handheld.aim(handheld.game.position.legal_actions()[0])
    assert "⧗80" in handheld.text
    handheld.go()
    handheld.cut_power()
    handheld.choose("title.continue")
    assert "⧗79" in handheld.text


def test_the_last_ten_turns_have_omens_ticks_and_a_sky_that_grows_light():
    skies = []
    for left, omen in ((11, "★ earns"), (10, "The sky turns grey"), (4, "Headlights!")):
        handheld = racing("estate-9", "picopad", NEARLY, turns_left=left)
        assert omen in handheld.status
        skies.append(sum(handheld.machine.screen().convert("RGB").getpixel((2, 23))))
    assert 0 == skies[0] < skies[1] < skies[2]


def test_the_last_turn_can_still_win():
    handheld = racing("estate-9", setup=NEARLY, turns_left=2)
    handheld.press("a", "a", "a", "a")
    assert "You win!" in handheld.text


def test_when_it_is_too_late_one_press_starts_the_estate_again_with_fresh_rolls():
    handheld = too_late()
    assert "The houses cannot all" in handheld.text
    seed = handheld.game.seed
    handheld.press("right")
    game = handheld.game
    assert (game.board_id, game.turns, game.seed != seed) == (PLAN.identity, 0, True)
    assert game.position.house_rules == tour()[8].start.house_rules


@pytest.mark.parametrize(("button", "gap"), [("right", 120), ("a", 120), ("a", 500)])
def test_a_tap_that_was_meant_for_the_turn_does_not_throw_the_game_away(button, gap):
    handheld = racing(
        "estate-9", setup=NEARLY, turns_left=3, rolls=QUIET, options={"speed": "none"}
    )
    handheld.aim(handheld.game.position.legal_actions()[0])
    for tapped in ("a", button):
        handheld.machine.tap(tapped)
        handheld.machine.run(gap)
    assert (handheld.game.turns, "Too late!" in handheld.text) == (1, True)


def test_a_chosen_night_keeps_its_rolls_for_another_try():
    handheld = Handheld()
    handheld.press("a", "a", "down", "right", "right", "up", "a")
    step(handheld)
    handheld.press("b")
    handheld.choose("pause.again")
    handheld.press("down", "a")
    assert (handheld.game.seed, handheld.game.night, handheld.game.turns) == (2, 2, 0)


@pytest.mark.parametrize("answer", ["a", "b"])
def test_the_pause_menu_asks_before_it_throws_a_race_away(answer):
    handheld = racing("estate-9", rolls=QUIET)
    step(handheld)
    handheld.press("b")
    handheld.choose("pause.again")
    assert "Start again?" in handheld.text
    handheld.press(answer)
    step(handheld)
    assert handheld.game.turns == 2


def test_play_may_go_on_until_the_men_in_black_come():
    handheld = too_late()
    handheld.press("b")
    step(handheld)
    assert "cannot all" not in handheld.text  # it asks once
    seen = set()
    handheld.machine.watchers.append(lambda: seen.update(handheld.text.split("\n")))
    step(handheld)
    assert handheld.game.position.outcome == rules.DAWN
    assert seen & set(handheld.words("drama.forgotten").split("\t"))
    handheld.press("b")
    assert "Dawn!" in handheld.text and "Win bonus + 0" in " ".join(handheld.text.split())
    handheld.press("a")
    assert "9. Flea Market" in handheld.text and "No best yet" in handheld.text


@pytest.mark.parametrize("presses", [["right"], ["b", "right"]], ids=["on the map", "at the score"])
def test_after_a_loss_another_try_is_one_press(presses):
    handheld = at_dawn()
    handheld.press(*presses)
    assert (handheld.game.board_id, handheld.game.turns) == (PLAN.identity, 0)


@pytest.mark.parametrize("way_in", ["too late", "at dawn", "from the title"])
def test_the_review_finds_the_turn_that_lost_the_time(way_in):
    handheld = too_late() if way_in == "too late" else at_dawn()
    if way_in == "from the title":
        handheld.press("b", "a", "b")
        handheld.point_at("title.why_lost")
    if way_in != "at dawn":
        handheld.press("a")
        assert ("Too late!" if way_in == "too late" else "Dawn!") in handheld.status
    handheld.press("a")
    pages = " ".join(handheld.read_on("review.try_again"))
    assert "You moved here" in pages and "Too late!" in pages and "Alarm was better" in pages
    handheld.press("a")
    assert (handheld.game.practice, handheld.game.position.turns_left()) == (True, 3)


def test_skipping_the_review_of_a_game_that_is_not_over_returns_to_it():
    handheld = too_late()
    handheld.press("a", "b", "b")
    step(handheld)
    assert (handheld.game.turns, handheld.game.practice) == (2, False)


def test_the_racers_tips_win_a_game_that_has_no_turn_to_spare():
    setup = {**NEARLY, "players": [PLAN.names[1]]}
    needed = turns_to_win(racing("estate-9", setup=setup).game.position, 0)
    handheld = racing("estate-9", setup=setup, turns_left=needed, rolls=[rules.NONE] * 2)
    while not handheld.game.is_over():
        handheld.follow_coach()
    assert handheld.game.position.outcome == rules.WON


def test_a_resting_alien_is_not_seen_and_its_face_says_why():
    handheld, seen = racing("estate-1", rolls=[rules.BLUE]), set()
    handheld.machine.watchers.append(lambda: seen.add(handheld.status))
    step(handheld)
    assert "{blue} Asleep in the UFO" in seen
    assert len(sprites_of(handheld, "figures")) == 2


@pytest.mark.parametrize(
    ("device", "language"), [("pico-lcd13", "en"), ("macropad", "hu"), ("thumby-color", "hu")]
)
def test_how_the_end_of_the_night_looks(device, language, golden):
    handheld = too_late(device, options={"language": language})
    handheld.shoot()
    handheld.press("b")
    step(handheld)
    handheld.aim(handheld.game.position.legal_actions()[0])
    handheld.shoot()
    handheld.machine.tap("a")
    for ms in (2200, 1300):
        handheld.machine.run(ms)
        handheld.shoot()
    handheld.machine.settle()
    handheld.press("b")
    handheld.shoot()
    golden(f"dawn-{device}-{language}", handheld.shots)


def test_a_lost_estate_has_no_score_for_the_laptop_to_wait_for():
    sector = at_dawn().machine.chip.nvm.content
    assert (is_finished(Contents(sector)), awaits_score(sector)) == (True, False)
