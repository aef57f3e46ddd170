"""Tips, the review and practice, through the buttons."""

import re

import pytest

from fuss_engine import coach_reasons, rules
from fuss_engine.coach import Coach
from fuss_engine.coach_hindsight import regret
from fuss_engine.coach_hunter import Hunter
from fuss_engine.coach_tips import tip
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.game import Game
from fuss_firmware.saves.scores import NIGHTS
from fuss_tools.boards.files import find_board
from fuss_tools.boards.layout import lay_out
from fuss_tools.rating.bots import play_carefully
from fuss_tools.rating.games import play_game
from fuss_tools.saves import save_holding, scores_in, sector_of
from fuss_tools.settings import settings_record
from support.handheld import Handheld

SOLO = find_board("solo")
REASONS = {number: name.lower() for name, number in vars(coach_reasons).items() if name.isupper()}


@pytest.mark.parametrize(("tips", "coach"), [("win", Coach), ("points", Hunter)])
@pytest.mark.parametrize("board", ["solo", "duo"])
def test_tips_are_the_chosen_coachs_and_remember_their_promises(board, tips, coach):
    plan = find_board(board)
    handheld = Handheld.playing(plan, options={"tips": tips, "speed": "none", "order": "auto"})
    followed = [None, None]
    for _ in range(16):
        game = handheld.game
        mover = game.position.mover
        action, passed, reason, _ = followed[mover] = tip(
            coach, game.position, game.turns, None, followed[mover]
        )
        handheld.press("y", "b", "y")
        assert handheld.words(f"reason.{REASONS[reason]}") in handheld.text
        handheld.press("a", *["a"] * (passed is not None))
        assert (handheld.game.action, handheld.game.passed) == (action, passed)


@pytest.mark.parametrize("device", ["pico-lcd13", "macropad"])
def test_a_tip_stars_the_house_that_it_heads_for_until_the_next_press(device):
    handheld = Handheld.playing(SOLO, device)
    _, _, reason, house = tip(Coach, handheld.game.position, 0)
    assert reason == coach_reasons.HEADS_FOR_HOUSE
    before = handheld.machine.screen()
    handheld.press("y")
    assert "On to the ★ house" in handheld.text
    starred = handheld.machine.screen()
    handheld.press("y", "y")  # the preview, on and off again
    x, y = lay_out(SOLO, handheld.machine.device.screen).centres[house]
    near = (x, max(0, y - 8), x + 16, y + 16 * (device != "macropad"))
    assert handheld.machine.screen().crop(near) != starred.crop(near)
    handheld.press("b")
    assert handheld.machine.screen() == before


def lost(plan, night, device="pico-lcd13", language="en"):
    """The careful bot's loss, with its last eight turns played by hand; and its last six."""
    record = play_game(plan, play_carefully, night)
    turns = [(before, turn) for before, turn, _, _ in record.replay()]
    game = Game(record.plan.identity, turns[-8][0].copy(), night, night)
    game.turns = len(turns) - 8
    contents = Contents(save_holding(game, settings_record(language=language, speed="none")))
    contents.take(log.INITIALS, b"ZOE")
    handheld = Handheld(device, sector_of(contents))
    handheld.press("a")
    for _, turn in turns[-8:]:
        handheld.play_turn(turn)
    return handheld, turns[-6:]


def worst_of(turns):
    costs = [regret(Coach, before, turn.action, turn.passed)[0] for before, turn in turns]
    return max(zip(costs, range(-len(turns), 0), strict=True))


@pytest.mark.parametrize(
    ("device", "language"), [("pico-lcd13", "en"), ("picopad", "hu"), ("pico-oled", "hu")]
)
@pytest.mark.parametrize(("board", "night"), [("solo", 3), ("duo", 3)])
def test_the_review_goes_back_to_the_worst_turn_and_offers_practice(board, night, device, language):
    handheld, turns = lost(find_board(board), night, device, language)
    (fell, turn), score = worst_of(turns), handheld.game.position.score()
    handheld.press("a")
    when = handheld.words("review.turns_ago") % -turn
    assert handheld.words("review.fell") % (when, fell) in handheld.text
    handheld.press("a", "a")
    assert re.search(handheld.words("review.better") % r"\S+", handheld.text)
    handheld.press("a", "right")
    handheld.cut_power()
    game = handheld.game
    assert (game.practice, game.night, game.seed >= NIGHTS) == (True, 0, True)
    assert vars(game.position) | {"board": None} == vars(turns[turn][0]) | {"board": None}
    (stored,) = scores_in(handheld.chip.nvm.content)
    assert (stored["score"], stored["initials"]) == (score, "ZOE")


def test_practice_earns_nothing_and_is_not_counted():
    handheld, _ = lost(SOLO, 3)
    handheld.press("a", "a", "a", "a", "right")
    assert "Practice" in handheld.text
    earned = handheld.contents.tables, list(handheld.contents.facts())
    while not handheld.game.is_over():
        handheld.aim(handheld.game.position.legal_actions()[0])
        handheld.go()
        if "Order" in handheld.text:
            handheld.go()
    handheld.press(*["b"] * (handheld.game.position.outcome == rules.CAUGHT))
    assert ("Practice earns no score" in handheld.text, "Night" in handheld.text) == (True, False)
    handheld.press("a")
    assert (handheld.contents.tables, list(handheld.contents.facts())) == earned
    assert (handheld.at_title, progress.games_played(handheld.contents)) == (True, 1)


def test_pressing_a_throughout_declines_the_practice():
    handheld, _ = lost(SOLO, 3)
    handheld.press(*["a"] * 5)
    assert "Night 3" in handheld.text
