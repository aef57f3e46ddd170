"""After a loss: why, shown on the map, and another try."""

import re

import pytest

from fuss_engine import odds, rules
from fuss_engine.coach import reasons
from fuss_engine.coach.hindsight import regret
from fuss_engine.coach.tips import tip
from fuss_engine.coach.win_coach import WinCoach
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.scores import NIGHTS
from fuss_tools.boards.files import find_board
from fuss_tools.files.settings import settings_record
from fuss_tools.rating.bots import play_carefully
from fuss_tools.rating.games import play_game
from fuss_tools.records.record import ROLLS
from fuss_tools.saves.reading import save_holding, scores_in, sector_of
from support.boards import KITE
from support.handheld import Handheld
from support.saves import worn

SOLO = find_board("solo")
REASONS = {number: name.lower() for name, number in vars(reasons).items() if name.isupper()}


def last_turns(plan, night):
    return [
        (before, turn) for before, turn, _, _ in play_game(plan, play_carefully, night).replay()
    ]


def lost(plan, night, device="pico-lcd13", language="en"):
    """The careful bot's loss, with its last eight turns played by hand; and its last six."""
    turns = last_turns(plan, night)
    game = Game(plan.identity, turns[-8][0].copy(), night, night)
    contents = Contents(save_holding(game, settings_record(language=language, speed="none")))
    contents.apply(log.INITIALS, b"ZOE")
    handheld = Handheld(device, sector_of(contents))
    handheld.press("a")
    for _, turn in turns[-8:]:
        handheld.play_turn(turn)
    return handheld, turns[-6:]


def worst_of(turns):
    costs = [regret(WinCoach, before, turn.action, turn.passed)[0] for before, turn in turns]
    return max(zip(costs, range(-len(turns), 0), strict=True))


def in_order(wanted, pages):
    rest = iter(pages)
    return all(any(words in page for page in rest) for words in wanted)


@pytest.mark.parametrize(
    ("device", "language"), [("pico-lcd13", "en"), ("picopad", "hu"), ("pico-oled", "hu")]
)
@pytest.mark.parametrize("board", ["solo", "duo"])
def test_the_review_plays_the_worst_turn_out_and_gives_the_better_ones_reason(
    board, device, language
):
    handheld, turns = lost(find_board(board), 3, device, language)
    (fell, worst), words = worst_of(turns), handheld.words
    reason = REASONS[tip(WinCoach, turns[worst][0], 0)[2]]
    handheld.press("a")
    pages = handheld.read_on("review.try_again")
    rolls = [words(f"roll.{ROLLS[turn.roll]}") for _, turn in turns[worst:]]
    back = words("review.back") % -worst
    story = [back, words("review.fell") % fell, *rolls, words("play.caught"), back]
    assert in_order([*story, words(f"why.{reason}")], pages), pages


def test_two_risks_of_nothing_are_left_out_and_the_trap_is_named(golden):
    for night in range(1, 60):
        turns = last_turns(SOLO, night)[-6:]
        fell, worst = worst_of(turns)
        before, turn = turns[worst]
        risks = [
            odds.risk(before, action)[0] for action in (turn.action, tip(WinCoach, before, 0)[0])
        ]
        if fell >= 5 and risks == [0, 0]:
            break
    handheld, _ = lost(SOLO, night)
    pages = []
    while "Try from here?" not in handheld.text:
        handheld.press("a")
        handheld.shoot()
        pages.append(handheld.status)
    assert not any("0/6" in page for page in pages), pages
    assert in_order(["Win chance cut by", "No safe way is left", "Caught!", "It "], pages), pages
    golden("review-pico-lcd13", handheld.shots)


def test_a_better_action_that_is_as_risky_says_so_and_is_not_called_the_safest():
    def is_as_risky(night):
        turns = last_turns(SOLO, night)
        fell, worst = worst_of(turns[-6:])
        before, turn = turns[worst]
        risks = {
            odds.risk(before, action)[0] for action in (turn.action, tip(WinCoach, before, 0)[0])
        }
        return len(turns) >= 8 and fell >= 5 and len(risks) == 1 and risks != {0}

    handheld, _ = lost(SOLO, next(filter(is_as_risky, range(1, 500))))
    pages = handheld.read_on("review.try_again")
    assert in_order(["better", "As risky, but it pays"], pages), pages
    assert "It is the safest way" not in pages


def test_running_into_an_alien_costs_the_whole_chance():
    start = SOLO.names[SOLO.start]
    alien = SOLO.neighbours[SOLO.start][0]
    setup = {"players": [start], "aliens": {"red": SOLO.names[alien]}}
    handheld = Handheld.playing(SOLO, setup=setup)
    handheld.aim(rules.MOVE + alien)
    handheld.go()
    assert "Win chance cut by 100%" in handheld.read_on("review.try_again")


def test_with_no_clear_mistake_the_way_back_is_announced():
    handheld = Handheld.playing(KITE, setup={"aliens": {"red": "north"}})
    handheld.press("down", "down", "y", "a")
    pages = handheld.read_on("review.try_again")
    assert pages == ["No clear mistake", "Going back one turn", "Try from here?"]


@pytest.mark.parametrize("board", ["solo", "duo"])
def test_a_means_yes_to_another_try_and_the_lost_game_is_signed_first(board):
    handheld, turns = lost(find_board(board), 3)
    start, score = turns[worst_of(turns)[1]][0], handheld.game.position.score()
    handheld.read_on("review.try_again")
    assert "Ⓐyes Ⓑno" in handheld.text
    handheld.press("a")
    assert "Sign it, then practise" in handheld.text
    handheld.press("up", "a", "a", "a")
    handheld.cut_power()
    game = handheld.game
    assert (game.practice, game.seed >= NIGHTS) == (True, True)
    assert vars(game.position) | {"board": None} == vars(start) | {"board": None}
    (stored,) = scores_in(handheld.chip.nvm.content)
    assert (stored["score"], stored["initials"]) == (score, "ÁOE")


def test_b_means_no():
    handheld, _ = lost(SOLO, 3)
    handheld.read_on("review.try_again")
    handheld.press("b")
    assert ("Night 3" in handheld.text, handheld.game.practice) == (True, False)


def one_press_too_many(handheld):
    handheld.press("b", "left")


def back_from_the_initials(handheld):
    handheld.press("b", "a", "b", "left")


def a_power_cut(handheld):
    handheld.cut_power()
    handheld.press("a", "left")


def a_compaction_after_the_score(handheld):
    handheld.finish(b"ZOE")
    handheld.chip.nvm.content = worn(handheld.chip.nvm.content, 300)
    handheld.cut_power()
    assert "{p1} Before dawn" in handheld.text
    handheld.choose("Why I lost")


@pytest.mark.parametrize(
    "slip", [one_press_too_many, back_from_the_initials, a_power_cut, a_compaction_after_the_score]
)
def test_the_review_and_its_retry_stay_within_reach(slip):
    handheld, _ = lost(find_board("duo"), 3)
    handheld.press("a")
    pages = handheld.read_on("review.try_again")
    handheld, _ = lost(find_board("duo"), 3)
    slip(handheld)
    assert handheld.read_on("review.try_again") == pages
    handheld.press("a", *["a"] * 3 * (slip is not a_compaction_after_the_score))
    assert (handheld.game.practice, len(scores_in(handheld.chip.nvm.content))) == (True, 1)


def test_the_next_game_ends_the_offer():
    handheld, _ = lost(SOLO, 3)
    handheld.press("b", "right")
    handheld.cut_power()
    assert ("Why I lost" in handheld.text, handheld.contents.fact(log.LAST_GAME)) == (False, b"")


def lost_in_practice():
    handheld, _ = lost(SOLO, 3)
    handheld.read_on("review.try_again")
    handheld.press("a", "a", "a", "a")
    assert "Practice" in handheld.text
    earned = handheld.contents.tables, list(handheld.contents.facts())
    while not handheld.game.is_over():
        handheld.aim(handheld.game.position.legal_actions()[0])
        handheld.go()
        if re.search(r"Order \d", handheld.text):
            handheld.go()
    assert handheld.game.position.outcome == rules.CAUGHT
    handheld.press("b")
    return handheld, earned


def test_practice_earns_nothing_and_is_not_counted():
    handheld, earned = lost_in_practice()
    assert ("Practice earns no score" in handheld.text, "Night" in handheld.text) == (True, False)
    handheld.press("a")
    facts = [fact for fact in handheld.contents.facts() if fact[0] != log.LAST_GAME]
    assert (handheld.contents.tables, facts) == earned
    assert (handheld.at_title, progress.games_played(handheld.contents)) == (True, 1)


def test_again_after_practice_returns_to_the_chosen_night():
    handheld, _ = lost_in_practice()
    handheld.press("right")
    game = handheld.game
    assert (game.seed, game.night, game.practice, game.turns) == (3, 3, False, 0)
