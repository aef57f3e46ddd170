"""Choosing an estate, winning it through the buttons, and what the save keeps of it."""

import random
import re
from dataclasses import replace

import pytest

from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.store import MOST_TABLES
from fuss_tools.files.paths import ESTATES
from fuss_tools.files.settings import settings_record
from fuss_tools.records.files import read_record
from fuss_tools.records.tour import tour
from fuss_tools.saves.reading import save_holding, sector_of, what_is_lost
from support.flash_model import torn
from support.handheld import SHIPPED, Handheld
from support.pieces import pieces_off_screen
from support.saves import entry, with_estate_bests, worn

TOUR = tour()
QUICK = save_holding(None, settings_record(speed="none"))


def best_of(sector, number):
    return progress.estate_best(progress.estate_bests(Contents(sector)), number)[0]


def one_alarm_from_a_win(estate, sector, extra=0, hinted=False):
    position = estate.start.copy()
    position.levels[:] = bytes([1, 2 + extra] + [2] * (estate.plan.reds - 2))
    position.players[0] = 0
    game, contents = Game(estate.plan.identity, position, 77), Contents(sector)
    game.hinted = hinted
    contents.apply(log.LAST_GAME, b"")
    contents.apply(log.GAME, game.snapshot())
    return sector_of(contents)


def win(sector, estate=TOUR[0], **more):
    handheld = Handheld(nvm=one_alarm_from_a_win(estate, sector, **more))
    handheld.press("a", "a", "a")
    handheld.finish(b"")
    assert "Now for points" not in handheld.text  # an estate's set-up has told of its medals
    return handheld


def test_a_game_is_three_presses_from_the_title_and_has_the_estates_rules_whatever_the_settings():
    handheld = Handheld(nvm=save_holding(None, settings_record(dash="on")))
    handheld.press("a", "a", "a")
    assert handheld.game.board_id == TOUR[0].plan.identity
    assert handheld.game.position.house_rules == TOUR[0].start.house_rules


def test_it_opens_on_the_first_that_is_not_won_and_shows_each_best_with_its_medal():
    bests = {1: TOUR[0].plan.medals[2], 2: TOUR[1].plan.medals[0], 4: 50}
    handheld = Handheld(nvm=with_estate_bests(QUICK, bests))
    handheld.choose("title.tour")
    assert f"3. {TOUR[2].plan.name}" in handheld.text and "No best yet" in handheld.text
    handheld.press("left")
    assert f"Best ★{bests[2]} {{bronze}}" in handheld.text
    assert f"Goal ★{TOUR[1].plan.medals[1]} {{silver}}" in handheld.text
    handheld.press("left")
    assert ("{gold}" in handheld.text, "Goal" in handheld.text) == (True, False)
    handheld.press("b")
    handheld.choose("title.progress")
    assert "Before dawn 3/100" in handheld.text
    assert re.search(r"✓0 +{bronze}1 +{silver}0 +{gold}2", handheld.text)
    handheld.press("a")
    assert f"3. {TOUR[2].plan.name}" in handheld.text


def test_fuss_scores_lists_the_estates_that_are_won(fuss, tmp_path):
    sector = win(QUICK, TOUR[3]).chip.nvm.content
    sector = win(sector, TOUR[8], extra=2, hinted=True).chip.nvm.content
    (tmp_path / "nvm.bin").write_bytes(bytes(sector))
    assert fuss("scores", "--state", tmp_path)[1].splitlines()[-3:] == [
        "Before dawn",
        "  estate-4    The Jetty         23 points  won",
        "  estate-9    Flea Market       27 points  silver, hints",
    ]


@pytest.mark.parametrize(
    ("device", "language"),
    [
        ("pico-lcd13", "en"),
        ("picopad", "hu"),
        ("macropad", "hu"),
        ("thumby-color", "en"),
        ("sprig", "hu"),
    ],
)
def test_every_estate_is_open_and_can_be_read_on_every_screen(device, language):
    bests = {estate.plan.estate: estate.plan.medals[1] for estate in TOUR[1:]}
    chosen = settings_record(speed="none", language=language)
    handheld = Handheld(device, with_estate_bests(save_holding(None, chosen), bests))
    handheld.choose("title.tour")
    for place, estate in enumerate(TOUR, 1):
        assert f"{place}. {estate.plan.title(language)} {{p1}}" in handheld.text
        assert f"⧗{estate.start.house_rules.dawn}" in handheld.text
        handheld.press("right")
    handheld.press("left", "a", "a")
    assert handheld.game.board_id == TOUR[-1].plan.identity
    assert not pieces_off_screen(handheld)


@pytest.mark.parametrize(
    ("number", "device"), [(1, "pico-oled"), (10, "macropad"), (100, "picopad")]
)
def test_a_stored_gold_can_be_played_through_the_buttons(number, device):
    path = ESTATES / "wins" / f"estate-{number}.toml"
    night, record = int(path.read_text("utf-8").split()[2]), read_record(path)
    won_before = dict.fromkeys(range(1, number), 1)
    handheld = Handheld(device, with_estate_bests(QUICK, won_before))
    handheld.press("a", "a", "down", *["right"] * night, "up", "a")
    for played, turn in enumerate(record.turns):
        assert f"⧗{record.start.house_rules.dawn - played}" in handheld.text
        handheld.play_turn(turn)
    assert "{gold}" in handheld.text
    handheld.finish(b"")
    assert best_of(handheld.chip.nvm.content, number) == record.end().score()
    assert (handheld.contents.tables, progress.games_played(handheld.contents)) == ({}, 1)


def test_an_added_board_whose_id_looks_like_an_estates_keeps_its_game_and_its_table():
    plan = replace(SHIPPED[0], name="Street 623868", translations=())
    assert plan.identity == b"\xfe\xfe" + bytes([75])
    levels = dict.fromkeys(plan.names[: plan.reds], 2) | {plan.names[0]: 1}
    handheld = Handheld.playing(plan, setup={"players": [plan.names[0]], "levels": levels})
    handheld.press("a", "a")
    handheld.finish(b"ZOE")
    assert list(handheld.contents.tables) == [plan.identity]
    assert best_of(handheld.chip.nvm.content, 75) == 0


def test_a_win_leads_on_to_the_next_estate_and_only_a_better_one_is_kept():
    handheld = win(QUICK, extra=2)
    assert f"2. {TOUR[1].plan.name}" in handheld.text
    assert best_of(win(handheld.chip.nvm.content, extra=1).chip.nvm.content, 1) == 23
    assert best_of(win(handheld.chip.nvm.content, extra=3).chip.nvm.content, 1) == 24


def test_a_best_with_tips_is_marked_until_it_is_matched_without():
    handheld = win(QUICK, hinted=True)
    handheld.press("left")
    assert re.search(r"Best ★21.*\?", handheld.text)
    handheld = win(handheld.chip.nvm.content)
    handheld.press("left")
    assert ("Best ★21" in handheld.text, "?" in handheld.text) == (True, False)


def test_looking_at_the_tour_leaves_a_waiting_game_alone_until_another_is_chosen():
    handheld = Handheld(nvm=one_alarm_from_a_win(TOUR[4], QUICK))
    waiting = handheld.contents.snapshot
    handheld.choose("title.tour")
    handheld.press("right", "a")
    assert "A game is still waiting" in handheld.text
    handheld.press("a")
    assert handheld.contents.snapshot == waiting


def test_a_win_that_was_switched_off_is_kept_before_the_tour_opens():
    handheld = Handheld(nvm=one_alarm_from_a_win(TOUR[0], QUICK))
    handheld.press("a", "a", "a")
    handheld.cut_power()
    handheld.choose("title.tour")
    handheld.press("a")
    assert (best_of(handheld.chip.nvm.content, 1), "2. " in handheld.text) == (21, True)


def test_erasing_scores_counts_the_estates_and_erases_them():
    sector = with_estate_bests(QUICK, {1: 21, 50: 40})
    assert what_is_lost(sector, QUICK) == "2 estates' bests"
    handheld = Handheld(nvm=sector)
    handheld.choose("title.settings", "setting.erase", "erase.answer_erase")
    assert "Estates' bests: 2" in handheld.text
    handheld.choose("erase.answer_erase")
    assert not any(progress.estate_bests(handheld.contents))


def fullest_save():
    contents = Contents(with_estate_bests(QUICK, dict.fromkeys(range(1, 101), 21)))
    table = entry(9, drawn_night=1) * scores.TABLE_LENGTH
    contents.tables = {bytes([number] * 3): table for number in range(MOST_TABLES)}
    for number in range(progress.MOST_MEDALS):
        contents.apply(log.BEST_WIN, bytes([number] * 3 + [40]))
    for number in range(progress.MOST_NIGHTS):
        contents.apply(log.NIGHT_BEST, bytes([number] * 6))
    for tag, size in ((log.PUZZLES, 32), (log.LESSONS, 8), (log.PLAYED, 3), (log.INITIALS, 3)):
        contents.apply(tag, b"A" * size)
    return sector_of(contents)


@pytest.mark.parametrize("room", [None, 270])
def test_no_cut_in_a_win_costs_anything_of_the_fullest_save(room):
    """With little `room`, the game restarts on the way to compact it."""
    before, estate = one_alarm_from_a_win(TOUR[-1], fullest_save()), TOUR[-1]
    handheld, states, chance = Handheld(nvm=before), [], random.Random(1)
    nvm = handheld.chip.nvm
    handheld.press("a")
    if room:
        handheld.chip.nvm.content = worn(nvm.content, room)
        handheld.reload()
        handheld.choose("title.continue")
    nvm.listeners.append(lambda old, erased: states.append((old, nvm.content, erased)))
    handheld.press("a", "a")
    handheld.finish(b"")
    appends = [write for write in states if not write[2] and log.format_of(write[0])]
    assert len(appends) >= 4
    for write in appends:
        for state in torn(*write, chance):
            assert what_is_lost(before, state) in ("", "a game in progress")
            assert Contents(state).snapshot or best_of(state, estate.plan.estate) == 35
    assert best_of(nvm.content, estate.plan.estate) == 35
    assert log.SIZE - log.used(sector_of(handheld.contents)) >= 256 + log.room_for(120)


def test_the_choice_of_a_board_shows_its_best_and_its_medal():
    contents = Contents(QUICK)
    solo = SHIPPED[0]
    contents.tables[solo.identity] = entry(70, gentle=True) + entry(59)
    handheld = Handheld(nvm=sector_of(contents))
    handheld.choose("title.solo")
    assert "Best ★59 {silver}" in handheld.text and "Acacia Green ▲▲" in handheld.text
    with_map = handheld.machine.screen()
    handheld.press("down")
    assert "No best yet" in handheld.text
    assert with_map.crop((0, 130, 110, 220)) != handheld.machine.screen().crop((0, 130, 110, 220))
