"""From a game's last turn to its score: no slip, and no missing board, loses or changes one."""

import pytest

from fuss_engine import rules
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.reading import records_in
from fuss_firmware.saves.store import MOST_TABLES
from fuss_tools.records.setup import read_setup
from fuss_tools.saves.reading import save_holding, scores_in, sector_of
from support.boards import KITE
from support.handheld import Handheld
from support.saves import entry

HAS_WON = (log.BEST_WIN, bytes(3) + b"\x23")
SIGNED = (log.INITIALS, b"ZOE")
FULL_TABLE = [(log.SCORE, KITE.identity + entry(40))] * scores.TABLE_LENGTH


def about_to_win(*records, night=77, chosen=False):
    """With a score of 19."""
    setup = {"players": ["north"], "levels": {"north": 1, "south": 2}}
    contents = Contents(save_holding(None))
    for record in (HAS_WON, *records):
        contents.apply(*record)
    game = Game(KITE.identity, read_setup(KITE, setup, "setup"), night, night if chosen else 0)
    contents.snapshot = game.snapshot()
    handheld = Handheld(nvm=sector_of(contents), added=(KITE,))
    handheld.press("a")
    return handheld


def won(*records, **more):
    handheld = about_to_win(*records, **more)
    handheld.press("a", "a")
    return handheld


def stored(handheld):
    return [(score["initials"], score["score"]) for score in scores_in(handheld.chip.nvm.content)]


def test_cancelled_initials_sign_nothing():
    handheld = won(SIGNED)
    handheld.press("a", "up", "a", "up", "a", "b", "b", "b", "right")
    assert (stored(handheld), handheld.contents.fact(log.INITIALS)) == ([("ZOE", 19)], b"ZOE")


def test_going_back_from_the_initials_does_not_make_a_score_its_own_nights_best():
    handheld = won()
    ending = handheld.text
    handheld.press("a", "b")
    assert (handheld.text, "best" in ending) == (ending, False)


def test_a_thumb_that_is_still_running_does_not_start_again():
    handheld = about_to_win(SIGNED)
    handheld.press("a")
    handheld.machine.tap("a")
    while "You win!" not in handheld.text:
        handheld.machine.run(10)
    handheld.press("right")
    assert "You win!" in handheld.text


def test_a_score_outside_the_top_ten_is_told_so():
    handheld = won(*FULL_TABLE)
    handheld.press("a")
    assert "★19 is not enough for the top ten." in handheld.text.replace("\n", " ")
    handheld.press("a")
    assert handheld.at_title


def test_b_goes_back_from_the_full_tables_and_from_the_initials_with_nothing_dropped():
    others = [(log.SCORE, bytes([n] * 3) + entry(9)) for n in range(MOST_TABLES)]
    handheld = won(*others)
    handheld.press("a", "b")
    assert "You win!" in handheld.text
    handheld.press("a", "down", "a")
    assert "These go for good:\nScores: 1\n" in handheld.text
    handheld.press("down", "a", "b")
    assert ("You win!" in handheld.text, len(stored(handheld))) == (True, MOST_TABLES)


def without_its_board(handheld):
    return Handheld(nvm=handheld.chip.nvm.content)


def test_a_waiting_game_whose_board_is_absent_is_not_replaced_unasked():
    handheld = without_its_board(about_to_win())
    waiting = handheld.contents.snapshot
    handheld.choose("Solo")
    assert "its board is gone" in handheld.text.replace("\n", " ")
    handheld.press("a")
    assert (handheld.at_title, handheld.contents.snapshot) == (True, waiting)


@pytest.mark.parametrize("way", ["Continue", "Solo"])
def test_a_finished_game_whose_board_is_absent_is_scored(way):
    handheld = without_its_board(won())
    handheld.choose(way)
    handheld.press("up", "a", "a", "a")
    assert "a board that is not here" in handheld.text.replace("\n", " ")
    contents = handheld.contents
    assert (stored(handheld), progress.best_win(contents, KITE.identity)) == ([("BAA", 19)], 19)
    assert (contents.snapshot, progress.games_played(contents)) == (None, 1)


def chosen_nights():
    return [(log.NIGHT_BEST, KITE.identity + bytes([n, 0, 0x80 + 20])) for n in range(1, 26)]


def bests(handheld, *nights):
    contents = Contents(sector_of(handheld.contents))  # as after a compaction
    return [progress.night_best(contents, KITE.identity, night) for night in nights]


def test_a_drawn_night_never_takes_a_chosen_ones_place_and_keeps_its_best_in_the_top_ten():
    handheld = won(*chosen_nights())
    handheld.finish(b"AAA")
    assert bests(handheld, 1, 25, 77) == [20, 20, 19]
    assert [score["night"] for score in scores_in(handheld.chip.nvm.content)] == [None]


def test_a_chosen_night_takes_the_oldest_ones_place():
    handheld = won(*chosen_nights(), *FULL_TABLE, chosen=True)
    handheld.finish(b"AAA")
    assert bests(handheld, 1, 2, 77) == [0, 20, 19]


def test_a_drawn_night_follows_the_entry_which_is_as_it_always_was():
    handheld = won()
    handheld.finish(b"AAA")
    (payload,) = [found[1] for found in records_in(handheld.chip.nvm.content) if found[0] == 0xC0]
    assert payload == KITE.identity + bytes([128 + 19, 1, 0, 0, 0, 0, 0, 77, 0])


def test_erasing_scores_counts_what_goes_and_keeps_the_count_of_games():
    contents = Contents(save_holding(None))
    for record in (*FULL_TABLE, *chosen_nights()[:2]):
        contents.apply(*record)
    handheld = Handheld("pico-oled", sector_of(contents))
    handheld.choose("Settings", "Erase scores", "Erase")
    assert "Scores: 10\nMedals: 1\nNights' bests: 2\n" in handheld.text
    handheld.choose("Erase")
    assert (stored(handheld), progress.games_played(handheld.contents)) == ([], 10)


def test_y_alone_marks_no_score():
    handheld = about_to_win()
    handheld.machine.tap("y")
    handheld.machine.run(100)
    handheld.press("a")  # as if to go, and too soon to have read the question
    assert ("Take a tip?" in handheld.text, handheld.game.hinted) == (True, False)
    handheld.press("b", "a", "a")
    assert (handheld.game.position.outcome, handheld.game.hinted) == (rules.WON, False)


def test_only_a_games_first_tip_asks():
    handheld = about_to_win()
    handheld.press("y", "a", "b", "y")
    assert (handheld.status, handheld.game.hinted) == ("This wins with ★19", True)
