"""Medals, nights, Again and the progress page, through the buttons."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from fuss_engine import rules
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import shortest_log
from fuss_firmware.saves.store import MOST_TABLES, RESERVE, Store
from fuss_tools.boards.added import MOST_ADDED_BOARDS
from fuss_tools.boards.files import find_board
from fuss_tools.build.lessons import lessons
from fuss_tools.files.settings import settings_record
from fuss_tools.rating.pars import stored_pars
from fuss_tools.records.setup import read_setup
from fuss_tools.saves.reading import resuming, save_holding, scores_in, sector_of
from support.boards import KITE
from support.flash_model import torn
from support.handheld import LAYOUTS, SHIPPED, Handheld
from support.saves import entry, worn

SOLO = find_board("solo")
BOARD = replace(KITE, stated_medals=(20, 21, 23))  # two houses, so a win scores 19 to 23
FORMAT_1 = (Path(__file__).parents[1] / "saves" / "format-1.bin").read_bytes()


def with_records(*records, game=None, **options):
    contents = Contents(save_holding(None, settings_record(**options)))
    for record in records:
        contents.apply(*record)
    contents.snapshot = game and game.snapshot()
    return sector_of(contents)


def about_to_win(score, *records, device="pico-lcd13", seed=77, night=0, **options):
    setup = {"players": ["north"], "levels": {"north": 1, "south": score - 17}}
    game = Game(BOARD.identity, read_setup(BOARD, setup, "setup"), seed, night)
    handheld = Handheld(device, with_records(*records, game=game, **options), (BOARD,))
    handheld.press("a")
    return handheld


def won(score, *records, **more):
    handheld = about_to_win(score, *records, **more)
    handheld.press("a", "a")
    return handheld


def lose(handheld):
    """Run at the aliens, and skip the review."""
    while not handheld.game.is_over():
        position = handheld.game.position
        moves = position.board.neighbours(position.players[position.mover])
        handheld.aim(min(moves, key=lambda m: position.board.distance(min(position.aliens), m)))
        handheld.go()
        if handheld.asks_order:
            handheld.go()
    handheld.press("b")


def progress_page(handheld):
    handheld.cut_power()
    handheld.choose("title.progress")
    handheld.press("right")
    return handheld.text


SIGNED = (log.INITIALS, b"ZOE")
HAS_WON = (log.BEST_WIN, SOLO.identity + bytes([35]))


@pytest.mark.parametrize(
    ("score", "in_play", "at_the_end"),
    [
        (19, "Your turn", "\nBronze needs ★20"),
        (20, "A win now earns bronze", "{bronze} Silver needs ★21"),
        (21, "A win now earns silver", "{silver} Gold needs ★23"),
        (22, "Win +1★ earns gold", "{silver} Gold needs ★23"),
        (23, "A win now earns gold", "Gold!\n"),
    ],
)
def test_play_and_its_end_show_the_medal(score, in_play, at_the_end):
    handheld = about_to_win(score)
    assert in_play in handheld.text
    handheld.press("a")
    assert f"This wins with ★{score}" in handheld.text
    handheld.press("a")
    assert at_the_end in handheld.text


def test_the_last_alarm_says_that_it_ends_the_game_with_risk_hidden_too():
    handheld = about_to_win(19, show_risk="off")
    handheld.press("a")
    assert "This wins with ★19" in handheld.text


@pytest.mark.parametrize(
    ("device", "language"),
    [
        ("pico-lcd13", "en"),
        ("picopad", "hu"),
        ("macropad", "en"),
        ("pico-oled", "hu"),
        ("thumby-color", "hu"),
    ],
)
def test_a_first_win_from_its_last_turn_to_the_medals(device, language, golden):
    best = (log.NIGHT_BEST, BOARD.identity + bytes([77, 0, 12]))
    handheld = about_to_win(21, best, device=device, language=language)
    assert handheld.words("win_earns.silver") in handheld.text
    for _ in range(4):
        handheld.shoot()
        handheld.press("a")
    handheld.finish(b"AAA")
    progress_page(handheld)
    handheld.shoot()
    handheld.press("a", "up")
    assert f"{BOARD.name} {{silver}}" in handheld.text
    handheld.shoot()
    handheld.press("a")
    assert "1 AAA 21✓" in handheld.text
    golden(f"hunt-{device}-{language}", handheld.shots)


@pytest.mark.parametrize(("records", "explains"), [((), True), ((HAS_WON,), False)])
def test_only_the_first_win_explains_the_hunt(records, explains):
    handheld = won(19, *records)
    handheld.finish(b"AAA")
    assert ("Now for points" in handheld.text) == explains


def test_the_scores_of_the_first_release_earn_their_medals_and_count_as_games():
    handheld = Handheld(nvm=FORMAT_1)
    progress_page(handheld)
    assert "Játékok 3\n" in handheld.text
    assert f"Nyert 1/{len(SHIPPED)}" in handheld.text
    handheld.press("a")
    assert "Max 41. Bronzhoz ★47 kell" in handheld.text


def test_an_old_win_keeps_its_medal_when_it_leaves_the_top_ten():
    table = [(log.SCORE, BOARD.identity + row) for row in [entry(30)] * 9 + [entry(5, won=True)]]
    game = Game(BOARD.identity, rules.Position(BOARD.board), 5)
    game.position.levels[:] = bytes([6, 1])
    handheld = Handheld(nvm=with_records(*table, game=game), added=(BOARD,))
    handheld.press("a")
    lose(handheld)
    handheld.finish(b"AAA")
    assert not any(score["won"] for score in scores_in(handheld.chip.nvm.content))
    assert f"Won 1/{len(SHIPPED) + 1}" in progress_page(handheld)


def test_a_dropped_table_leaves_its_medal():
    others = [(log.SCORE, bytes([n] * 3) + entry(40)) for n in range(MOST_TABLES)]
    handheld = won(19, *others, HAS_WON)
    handheld.press("a", "down", "a", "down", "a")
    handheld.finish(b"AAA")
    assert bytes(3) not in handheld.contents.tables
    assert progress.best_win(handheld.contents, bytes(3)) == 40


@pytest.mark.parametrize("way_on", ["a", "right"])
def test_no_cut_counts_a_game_twice_or_parts_a_score_from_its_medal(way_on):
    handheld, states = won(21, SIGNED, HAS_WON, (log.PLAYED, bytes([7, 0, 0]))), {}
    nvm = handheld.chip.nvm

    def note(before, erased):
        for state in torn(before, nvm.content, erased, random.Random(1)):
            states[shortest_log(Contents(state))] = state

    nvm.listeners.append(note)
    handheld.press(way_on, *["a"] * 3 * (way_on == "a"))
    nvm.listeners.remove(note)
    assert len(states) >= 5
    for state in states.values():
        nvm.content = state
        handheld.cut_power()
        if handheld.contents.snapshot and handheld.game.is_over():
            handheld.press("a")
            handheld.finish(b"ZOE")
        contents = handheld.contents
        assert [score["score"] for score in scores_in(nvm.content)] == [21]
        assert contents.fact(log.BEST_WIN, BOARD.identity) == bytes([21])
        assert progress.night_best(contents, BOARD.identity, 77) == 21
        assert progress.games_played(contents) == 8


def test_a_drawn_night_is_shown_at_the_end_and_plays_the_same_when_it_is_chosen():
    drawn, chosen = Handheld(seed=3), Handheld("macropad", seed=4)
    drawn.start_main_board(1)
    night = drawn.game.seed
    lose(drawn)
    assert f"Night {night}\n" in drawn.text
    chosen.choose("Solo", SOLO.name, "Night")
    for digit in f"{night:04}":
        chosen.press(*["up"] * int(digit), "a")
    chosen.press("a")
    lose(chosen)
    assert (chosen.game.turns, chosen.game.position.aliens) == (
        drawn.game.turns,
        drawn.game.position.aliens,
    )


@pytest.mark.parametrize(("before", "said"), [(19, "new best!"), (20, "best 20"), (22, "best 22")])
def test_the_end_says_whether_the_nights_best_is_beaten(before, said):
    handheld = won(20, (log.NIGHT_BEST, BOARD.identity + bytes([77, 0, before])))
    assert f"Night 77 · {said}" in handheld.text
    handheld.finish(b"AAA")
    assert progress.night_best(handheld.contents, BOARD.identity, 77) == max(before, 20)


@pytest.mark.parametrize(("night", "exported"), [(0, None), (77, 77)])
def test_a_score_names_its_night_only_if_that_was_chosen(night, exported):
    handheld = won(19, night=night)
    handheld.finish(b"AAA")
    assert [score["night"] for score in scores_in(handheld.chip.nvm.content)] == [exported]


@pytest.mark.parametrize(("device", "language"), [("pico-lcd13", "en"), ("pico-oled", "hu")])
def test_a_night_shows_its_best_and_its_par_before_and_after(device, language):
    old = (log.SCORE, SOLO.identity + entry(47, night=2))
    handheld = Handheld(device, with_records(old, language=language))
    handheld.choose("title.solo")
    handheld.press("a", "down", "right")
    assert f"1 (par {stored_pars(SOLO)[0]})" in handheld.text
    handheld.press("right")
    assert f"2 (★47 par {stored_pars(SOLO)[1]})" in handheld.text
    handheld.press("up", "a")
    lose(handheld)
    assert f"{handheld.words('progress.best') % 47} · par {stored_pars(SOLO)[1]}" in handheld.text


@pytest.mark.parametrize("device", [*LAYOUTS, "pico-oled"])
@pytest.mark.parametrize("night", [0, 1])
def test_again_is_one_press_and_keeps_the_set_up_but_takes_dash_from_the_settings(device, night):
    handheld = Handheld(device, with_records(SIGNED, dash="on" if night else "off"))
    handheld.choose("Two players", find_board("short-duo").name)
    handheld.press("down", *["right"] * night, "down", "down", "right", *["down", "left"] * 2)
    handheld.choose("Start")
    first = handheld.game
    assert (first.position.mover, first.position.panic, first.position.chasing[0]) == (1, 4, 1)
    handheld.press("b")
    handheld.choose("pause.settings")
    handheld.point_at("setting.dash")
    handheld.press("right", "b")
    lose(handheld)
    handheld.cut_power()
    handheld.press("a")
    handheld.machine.run(300)  # a look at the ending
    handheld.press("right")
    again = handheld.game
    assert (again.seed == first.seed) == bool(night)
    assert again.position.dash != first.position.dash  # the setting is for new games
    again.seed, again.position.dash = first.seed, first.position.dash
    assert again.snapshot() == first.snapshot()
    assert "⌂0/" in handheld.text


def test_again_signs_the_score_with_the_last_initials_or_asks_for_the_first():
    known, unknown = won(20, SIGNED, HAS_WON), won(20, HAS_WON)
    known.press("right")
    unknown.press("right", "up", "a", "a", "a")
    for handheld, initials in ((known, "ZOE"), (unknown, "BAA")):
        assert [score["initials"] for score in scores_in(handheld.chip.nvm.content)] == [initials]
        assert (handheld.game.turns, "Your turn" in handheld.text) == (0, True)


def test_a_lesson_is_done_once_it_is_played_to_its_end():
    handheld, lesson = Handheld(), lessons()[2]
    handheld.choose("Learn", lesson.title)
    handheld.press("b")
    handheld.choose("Leave lesson")
    assert "✓" not in handheld.text
    handheld.press("a")
    for step in lesson.steps:
        handheld.press(*["y"] * bool(step.turn), "a")
    assert "Shelter ✓" in handheld.text
    assert f"Lessons 1/{len(lessons())}" in progress_page(handheld)


def test_lessons_keep_their_ids():
    names = "moving risk shelter jumping their-way order own-space passing"
    pinned = {f"lesson.{name}.title": number for number, name in enumerate(names.split())}
    assert {lesson.title: lesson.id for lesson in lessons()}.items() >= pinned.items()


def test_erasing_scores_takes_medals_and_nights_and_leaves_the_rest():
    handheld = won(21, (log.PUZZLES, b"\3"), (log.LESSONS, b"\1"))
    handheld.finish(b"AAA")
    handheld.cut_power()
    handheld.choose("Settings", "Erase scores")
    handheld.press("down", "a", "down", "a")
    assert "Games played 1\nLessons 1/9\nPuzzles 2/60\nWon 0/" in progress_page(handheld)
    assert progress.night_best(handheld.contents, BOARD.identity, 77) == 0


def full_of_facts():
    """With one night that was chosen, before all those that were drawn."""
    handheld = Handheld()
    store = Store(handheld.chip.nvm, lambda: None)
    for night in range(1, 41):
        progress.record_night(store, SOLO.identity, night, 50, chosen=night == 1)
    for number in range(progress.MOST_MEDALS - 1):
        store.add(log.BEST_WIN, bytes([number] * 3 + [40]))
    return [HAS_WON, *store.contents.facts()]


def test_old_facts_give_way_but_not_a_chosen_night_nor_a_board_on_the_drive():
    assert len(SHIPPED) + MOST_ADDED_BOARDS < progress.MOST_MEDALS
    handheld = won(21, *full_of_facts())
    handheld.finish(b"AAA")
    contents, tags = handheld.contents, [tag for tag, _ in handheld.contents.facts()]
    assert (tags.count(log.BEST_WIN), tags.count(log.NIGHT_BEST)) == (30, 25)
    bests = [progress.night_best(contents, SOLO.identity, night) for night in (1, 2, 17, 18, 40)]
    assert bests == [50, 0, 0, 50, 50]
    wins = [progress.best_win(contents, key) for key in (SOLO.identity, bytes(3), BOARD.identity)]
    assert wins == [35, 0, 21]


def test_all_facts_but_the_tours_stay_under_900_bytes():
    sizes = {log.PUZZLES: 32, log.LESSONS: 8, log.PLAYED: 4, log.DUO_SETUP: 8}
    sizes[log.LAST_GAME] = 34 + 7 + 6 * 8  # each turn has a tip, an action, a pass and five groups
    sector = with_records(*full_of_facts(), SIGNED, *((t, b"\1" * n) for t, n in sizes.items()))
    sector = resuming(sector, "fuss_firmware.screens.initials", *[1] * 35)
    assert 800 < log.used(sector) - log.HEADER_SIZE < 900


def test_the_most_that_an_ending_writes_fits_the_reserve():
    others = [(log.SCORE, bytes([n] * 3) + entry(41)) for n in range(100, 100 + MOST_TABLES)]
    handheld = won(21, *full_of_facts(), *others)
    handheld.chip.nvm.content = worn(handheld.chip.nvm.content, RESERVE)
    handheld.reload()
    resets = handheld.machine.resets
    handheld.press("a", "right", "down", "a", "down", "a", "a", "a", "a")
    handheld.machine.run(5000)
    handheld.machine.settle()
    assert (handheld.machine.resets, "Your turn" in handheld.text) == (resets + 2, True)
    assert 21 in [score["score"] for score in scores_in(handheld.chip.nvm.content)]
    assert progress.games_played(handheld.contents) == MOST_TABLES + 1


@pytest.mark.parametrize("device", ["pico-lcd13", "picopad"])
def test_the_title_shows_every_row_at_once(device):
    handheld = Handheld(device, save_holding(Game(SOLO.identity, rules.Position(SOLO.board), 1)))
    assert [word in handheld.text for word in ("Continue", "Settings", "↓")] == [True, True, False]
