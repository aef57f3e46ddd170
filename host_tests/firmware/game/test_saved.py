"""Pulling the plug is the normal way to stop playing."""

import random

import pytest

from fuss_engine import rules
from fuss_engine.rules import ALL, RED
from fuss_firmware.drive import COPY_FILE
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.store import RESERVE
from fuss_tools.files.settings import settings_record
from fuss_tools.records.record import Turn
from fuss_tools.saves.reading import save_holding, scores_in
from support.boards import KITE, KITE_DUO, RING, grid, plan_of
from support.handheld import MAIN_DEVICES, SHIPPED, Handheld, release
from support.saves import with_scores, worn

SOLO = SHIPPED[0]
ALMOST_WON = {"players": ["north"], "levels": {"north": 1, "south": 2}}


def continued(handheld):
    handheld.cut_power()
    assert "{p1} Continue" in handheld.text
    handheld.press("a")


@pytest.mark.parametrize("device", MAIN_DEVICES)
@pytest.mark.parametrize("players", [1, 2])
def test_a_game_cut_after_every_turn_is_the_game_that_was_never_cut(device, players):
    cut, whole = Handheld(device), Handheld(device)
    for handheld in (cut, whole):
        handheld.start_main_board(players)
    for _ in range(12):
        whole.follow_coach()
        cut.take_tip()  # its own tip may differ, for a cut makes the coach forget its promise
        cut.press("b")
        cut.play_turn(Turn(whole.game.action, whole.game.passed, order=tuple(whole.game.order)))
        continued(cut)
        assert cut.machine.screen() == whole.machine.screen()
    assert cut.chip.nvm.content == whole.chip.nvm.content


@pytest.mark.parametrize("ms", range(2, 900, 60))
def test_pulling_the_plug_on_a_fatal_roll_buys_no_second_try(ms):
    handheld = Handheld.playing(
        KITE, setup={"players": ["north"], "aliens": {"red": "east"}}, rolls=[RED]
    )
    handheld.press("a")
    handheld.machine.tap("a", hold_ms=ms)
    continued(handheld)
    assert "Caught!" in handheld.text


def test_a_cut_during_the_pass_or_the_order_asks_again():
    setup = {
        "players": ["north", "porch"],
        "levels": {"north": 1},
        "aliens": {"red": "south", "yellow": "east"},
    }
    handheld = Handheld.playing(KITE_DUO, setup=setup, rolls=[ALL])
    handheld.press("a", "x", "a")
    for question, answer in (("Pass {yellow}", "b"), ("Who first? 1/2", "a")):
        shown = handheld.machine.screen()
        continued(handheld)
        assert (question in handheld.text, handheld.machine.screen()) == (True, shown)
        handheld.press(answer)
    assert "{p2} Player 2" in handheld.text


def test_a_cut_during_the_initials_keeps_the_score():
    handheld = Handheld.playing(KITE, setup=ALMOST_WON)
    handheld.press("a", "a", "a", "up", "a", "down", "down", "a")
    continued(handheld)
    assert "You win!" in handheld.text
    handheld.finish(b"ZOE")
    (stored,) = scores_in(handheld.chip.nvm.content)
    assert (stored["initials"], stored["score"]) == ("ZOE", 19)


def test_a_finished_game_gets_its_score_before_a_new_one_starts():
    handheld = Handheld.playing(KITE, setup=ALMOST_WON)
    handheld.press("a", "a")
    handheld.cut_power()
    handheld.choose("Solo")
    assert "You win!" in handheld.text


def test_a_new_game_asks_before_it_replaces_one():
    handheld = Handheld.playing(KITE)
    handheld.cut_power()
    handheld.choose("Solo")
    handheld.press("a")
    assert (handheld.at_title, handheld.game.board_id) == (True, KITE.identity)


def run_for_ever(handheld, turns):
    """Knowing the coming rolls, a player can stay ahead of the aliens."""
    for _ in range(turns):
        game = handheld.game
        assert game.position.outcome == rules.PLAYING
        handheld.play_turn(safest_turn(game))


def safest_turn(game):
    def lasts(position, turn, depth):
        for action in position.legal_actions():
            trial = Game(b"", position.copy(), game.seed)
            trial.position.turns = turn
            trial.act(action)
            if trial.position.outcome == rules.PLAYING:
                trial.wake()
            alive = trial.position.outcome == rules.PLAYING
            if alive and (depth == 0 or lasts(trial.position, turn + 1, depth - 1) is not None):
                return action
        return None

    return Turn(lasts(game.position, game.turns, 4))


def test_a_long_game_restarts_between_two_turns_and_carries_on():
    levels = {f"r{n}": 6 for n in range(9)}
    options = {"speed": "none", "order": "auto"}
    handheld = Handheld.playing(RING, "macropad", {"levels": levels}, options=options)
    handheld.chip.nvm.content = with_scores(handheld.chip.nvm.content, SOLO, handheld.game)
    handheld.restart_with_room(RESERVE + 200)
    handheld.press("a")
    had_a_copy = []
    handheld.chip.nvm.listeners.append(
        lambda _, erased: erased and had_a_copy.append(has_sealed_copy(handheld))
    )
    run_for_ever(handheld, 120)
    assert (handheld.machine.resets, had_a_copy) == (3, [True])
    expected = handheld.game.snapshot()
    continued(handheld)
    assert (handheld.game.turns, handheld.game.snapshot()) == (120, expected)
    assert len(scores_in(handheld.chip.nvm.content)) == 10


def test_the_title_makes_room_for_a_whole_game():
    handheld = Handheld(nvm=with_scores(save_holding(None), SOLO))
    handheld.restart_with_room(600)
    handheld.choose("Settings")
    handheld.press("down", *["right"] * 4)
    assert handheld.chip.nvm.erases == 0
    handheld.press("b")
    assert (handheld.at_title, handheld.chip.nvm.erases) == (True, 1)
    assert len(scores_in(handheld.chip.nvm.content)) == 10


def test_a_restart_in_the_settings_comes_back_to_their_row_and_then_to_the_game():
    handheld = Handheld.playing(KITE)
    handheld.restart_with_room(RESERVE + 20)
    handheld.press("a", "b")
    handheld.choose("Settings")
    handheld.point_at("Lights")
    handheld.press("right", "right")
    assert (handheld.chip.nvm.erases, "{p1}Lights off" in handheld.text) == (1, True)
    handheld.press("b")
    assert "Your turn" in handheld.text


def test_with_no_copy_file_a_full_save_is_never_erased_and_the_game_says_so():
    files = {name: data for name, data in release("pico-lcd13").items() if name != COPY_FILE}
    handheld = Handheld(nvm=worn(with_scores(save_holding(None), SOLO), RESERVE + 4), files=files)
    handheld.choose("Settings")
    handheld.press("down", "right")
    assert "fuss flash" in handheld.text
    handheld.choose("Play without saving", "Solo")
    handheld.press("a", "a", "y", "a")
    assert (handheld.machine.resets, handheld.chip.nvm.erases) == (1, 0)
    assert len(scores_in(handheld.chip.nvm.content)) == 10


def has_sealed_copy(handheld):
    return handheld.chip.drive.files[COPY_FILE].strip(log.ERASED) != b""


def test_an_edited_or_removed_board_gets_no_game_and_no_scores_of_another():
    board, edited = plan_of(grid(4, 3)), plan_of({**grid(4, 3), "entry": "s1-0"})
    sector = with_scores(
        save_holding(None), board, Game(board.identity, rules.Position(board.board), 1)
    )
    handheld = Handheld(nvm=sector, added=(edited,))
    assert "Continue" not in handheld.text
    handheld.open_scores()
    handheld.press("left")
    assert ("Grid" in handheld.text, "No scores yet" in handheld.text) == (True, True)
    assert "Continue" in Handheld(nvm=handheld.chip.nvm.content, added=(board,)).text


def test_a_save_from_a_newer_release_is_left_untouched_with_a_message():
    sector = (log.with_checksum(b"FUSS\x03") + random.Random(1).randbytes(log.SIZE))[: log.SIZE]
    handheld = Handheld(nvm=sector)
    handheld.press("a")
    assert "A newer FUSS made the save" in handheld.text
    handheld.press("a", "down", "a", "a", "a", "y", "a", "a")
    assert "Your turn" in handheld.text
    assert handheld.chip.nvm.content == sector


@pytest.mark.parametrize(
    "sector", [bytes(4096), random.Random(1).randbytes(4096), b"hello".ljust(4096, b"\xff")]
)
def test_another_programs_bytes_mean_an_empty_table(sector):
    handheld = Handheld(nvm=sector)
    handheld.switch_on()
    handheld.open_scores()
    assert "No scores yet" in handheld.text
    assert handheld.contents.fact(log.SETTINGS) == settings_record()


def test_a_crash_shows_the_error_and_the_game_is_still_there():
    files = dict(release("pico-lcd13"))
    files["lib/fuss_engine/coach/win_coach.py"] = "raise ValueError('no coach tőday')".encode()
    handheld = Handheld(files=files)
    handheld.expects_crash = True
    handheld.start_main_board(1)
    shown = handheld.machine.screen()
    handheld.take_tip()
    assert "ValueError: no coach\nt?day" in handheld.text
    assert 'File "lib/fuss_engine/coach/win_coach.py", line 1' in handheld.machine.serial
    handheld.press("a", "a")
    assert handheld.machine.screen() == shown


def test_a_save_that_crashes_on_load_is_no_trap():
    position = rules.Position(SOLO.board)
    position.players[0] = 200
    handheld = Handheld(nvm=save_holding(Game(SOLO.identity, position, 1)))
    handheld.expects_crash = True
    handheld.press("a")
    assert "does not fit its" in handheld.text
    handheld.press("a")
    handheld.choose("Solo")
    handheld.choose("Start a new one")
    handheld.press("a", "a")
    assert "Your turn" in handheld.text


def test_after_a_crash_the_game_goes_on_from_the_save_and_not_from_memory():
    files = dict(release("pico-lcd13"))
    files["lib/fuss_firmware/play/turns.py"] += b"""
def _roll(mode):
    mode.game.position.levels[0] = 5
    raise ValueError("half way")
"""
    handheld = Handheld(files=files)
    handheld.expects_crash = True
    handheld.start_main_board(1)
    handheld.press("y", "a", "a")
    handheld.press("a", "a")
    assert ("Your turn" in handheld.text, "⌂0/10" in handheld.text) == (True, True)
