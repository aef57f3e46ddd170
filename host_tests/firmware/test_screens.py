"""Every screen, on every device and in both languages."""

import itertools
import re

import numpy
import pytest

from fuss_engine import rules
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import shortest_log
from fuss_firmware.saves.store import MOST_TABLES
from fuss_tools.art import font, sprites
from fuss_tools.boards.files import find_board
from fuss_tools.build.lessons import lessons
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings_record
from fuss_tools.saves.reading import BLANK_SAVE, save_holding, scores_in, sector_of
from support.boards import KITE
from support.handheld import DEVICES, LAYOUTS, MAIN_DEVICES, SHIPPED, Handheld
from support.saves import entry, with_scores

LANGUAGES = [language.code for language in languages()]
DUO = find_board("duo")


def crowded_game():
    """Stacks of every kind, and a jump to aim at."""
    position = rules.Position(DUO.board)
    position.levels[:] = bytes([2, 2, 2, 0, 1, 3, 4, 5, 6, 0])
    position.players[:] = bytes([0, 5])
    beside = DUO.neighbours[1][0]
    position.aliens = [beside, beside, beside, 5, DUO.board.ufo, 8]
    return Game(DUO.identity, position, 5)


def tour(device, language):
    handheld = Handheld(device, BLANK_SAVE)

    def visit(*steps):
        """Each is buttons, or a menu's labels, and ends with a screenshot."""
        for step in steps:
            for word in step.split():
                (handheld.choose if "." in word else handheld.press)(word)
            handheld.shoot()

    visit("", "down " * language + "a", "welcome.answer_yes", "a", "a up", "b")
    visit(
        "lessons.leave b",
        "title.tour",
        "left a",
        "b b title.two_players",
        "a",
        "new_game.label_night",
    )
    chosen = settings_record(language=LANGUAGES[language])
    handheld.chip.nvm.content = with_scores(save_holding(None, chosen), DUO, crowded_game())
    handheld.cut_power()
    visit("title.progress", "right a", "down a", "b title.lessons up a", *["a"] * 8)
    visit("b b title.settings down down")
    visit("b title.continue")
    if not handheld.has("y"):
        handheld.command("y", "look")
    handheld.command("x", "jump")
    visit("y" * handheld.has("y"), "x a" if handheld.has("x") else "a", "b b")
    return handheld


@pytest.mark.parametrize(
    ("device", "language"),
    [
        *((device, 0) for device in (*DEVICES, "pico-oled", "sprig")),
        *((device, 1) for device in (*MAIN_DEVICES, "thumby-color")),
    ],
)
def test_a_tour_of_the_screens(device, language, golden):
    golden(f"tour-{device}-{LANGUAGES[language]}", tour(device, language).shots)


@pytest.mark.parametrize("mono", [False, True])
def test_no_two_glyphs_look_alike(mono):
    (width, height), sheet = font.glyph_size(mono), font.glyph_sheet(mono)
    looks = {}
    for index, character in enumerate(font.CHARACTERS):
        y, x = divmod(index, font.SHEET_COLUMNS)
        looks[character] = sheet.crop(
            (x * width, y * height, (x + 1) * width, (y + 1) * height)
        ).tobytes()
    letters = [c for c in font.CHARACTERS if c.isalnum() or c == " " or not c.isascii()]
    assert len({looks[letter] for letter in letters}) == len(letters)


@pytest.mark.parametrize("language", [0, 1])
@pytest.mark.parametrize("device", [*LAYOUTS, "pico-oled", "thumby-color"])
def test_the_first_start_leads_through_the_lessons_to_a_short_game(device, language):
    handheld = Handheld(device, BLANK_SAVE)
    handheld.press(*["down"] * language, "a", "a")
    for lesson in lessons():
        assert f"{{p1}}{handheld.words(lesson.title)}" in handheld.text
        handheld.press("a")
        for step in lesson.steps:
            caption, turn = step.otherwise, step.turn  # it takes the order that is offered
            if not handheld.has("x") and f"{caption}_six" in languages()[0].texts:
                caption += "_six"
            assert handheld.words(caption).split()[0] in handheld.text
            if turn:
                handheld.command("y", "tip")
                handheld.press("a", *["a"] * (turn.passed is not None))
                handheld.press(*["a"] * handheld.asks_order)
            else:
                handheld.press("a")
    handheld.press("a", "a", "a")
    assert handheld.game.board_id == find_board("estate-1").identity


def test_a_lesson_waits_for_the_action_that_it_teaches():
    handheld = Handheld()
    handheld.choose("Learn")
    handheld.press("a", "a", "left", "left")
    assert "Not that" in handheld.text
    handheld.press("right", "right")
    assert "{red} took a step" in handheld.text


def test_the_first_lesson_shows_no_risk_since_the_second_explains_it():
    handheld = Handheld()
    handheld.choose("Learn")
    handheld.press("a", "a", "right")
    assert ("Move" in handheld.text, "0/6" in handheld.text) == (True, False)
    handheld.press("b", "b")
    handheld.choose("Leave lesson", "Risk and tips")
    handheld.press("a", "a", "a")
    assert "risk 2/6{red}{all}" in handheld.text


@pytest.mark.parametrize("presses", ["", "a a a"], ids=["caption", "aim"])
def test_b_opens_a_menu_in_a_lesson_and_does_not_quit_it(presses):
    handheld = Handheld()
    handheld.choose("Learn")
    handheld.choose("Two players")
    handheld.press(*presses.split())
    handheld.press("b")
    assert "{p1} Play on" in handheld.text
    handheld.press("a")
    assert "Learn" not in handheld.text
    handheld.press("b")
    handheld.choose("Leave lesson")
    assert "{p1}Two players" in handheld.text


@pytest.mark.parametrize(
    ("answer", "board"), [("answer_solo", "short-solo"), ("answer_two", "short-duo")]
)
def test_the_last_lesson_offers_a_short_game_for_one_or_two(answer, board):
    handheld = after_the_last_lesson(done=0b11111111)
    handheld.choose(f"lessons.{answer}")
    handheld.press("a", "a")
    assert handheld.game.board_id == find_board(board).identity


def test_the_last_lesson_leads_to_one_that_was_left_out():
    assert "{p1}Shelter" in after_the_last_lesson(done=0b1011).text


def after_the_last_lesson(done):
    contents = Contents(save_holding(None))
    contents.apply(log.LESSONS, bytes([done]))
    handheld = Handheld(nvm=sector_of(contents))
    handheld.choose("Learn", lessons()[-1].title)
    for turn in (step.turn for step in lessons()[-1].steps):
        handheld.press(*["y", "a"] + ["a"] * (turn.passed is not None) if turn else ["a"])
    return handheld


@pytest.mark.parametrize(
    ("answers", "left"), [(["a"], 10), (["down", "a", "a"], 10), (["down", "a"] * 2, 0)]
)
def test_erasing_scores_asks_twice(answers, left):
    handheld = Handheld(nvm=with_scores(save_holding(None), DUO))
    handheld.choose("Settings")
    handheld.press("up", "a", *answers)
    assert len(scores_in(handheld.chip.nvm.content)) == left


def test_a_night_gives_the_same_rolls_on_any_device():
    seeds = []
    for device in ("pico-lcd13", "macropad"):
        handheld = Handheld(device, seed=len(seeds))
        handheld.choose("title.solo", SHIPPED[0].name, "new_game.label_night")
        handheld.press("up", "a", "a", "down", "a", "up", "up", "a", "a")
        seeds.append((handheld.game.seed, handheld.game.night))
    assert seeds == [(1092, 1092)] * 2


@pytest.mark.parametrize(("answer", "kept"), [(["a"], False), (["down", "a"] * 2, True)])
def test_a_table_is_dropped_for_a_new_board_only_after_asking(answer, kept):
    setup = {"players": ["north"], "levels": {"north": 1, "south": 2}}
    handheld = Handheld.playing(KITE, setup=setup)
    sector = shortest_log(handheld.contents)
    others = b"".join(log.record(log.SCORE, bytes([n] * 3) + entry(9)) for n in range(MOST_TABLES))
    handheld.chip.nvm.content = (log.header() + others + sector[8:]).ljust(log.SIZE, log.ERASED)
    handheld.cut_power()
    handheld.press("a", "a", "a", "a")
    assert "Tables full" in handheld.text
    handheld.press(*answer)
    handheld.finish(b"AAA")
    tables = handheld.contents.tables
    assert (len(tables), KITE.identity in tables, bytes(3) in tables) == (
        MOST_TABLES,
        kept,
        not kept,
    )


def test_each_board_is_listed_with_its_measured_difficulty():
    handheld = Handheld()
    handheld.choose("Solo")
    notes = {}
    for plan in (plan for plan in SHIPPED if plan.players == 1):
        assert f"{{p1}}{plan.name}" in handheld.text
        notes[plan.win_rate] = re.search("Hard|Tough|Fair|Easy", handheld.text)[0]
        handheld.press("down")
    by_rate = [["Hard", "Tough", "Fair", "Easy"].index(notes[rate]) for rate in sorted(notes)]
    assert by_rate == sorted(by_rate)
    assert len(set(by_rate)) >= 3


# Machado, Oliveira and Fernandes (2009), at full severity.
COLOUR_BLINDNESS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


def as_seen(image, kind):
    linear = (numpy.asarray(image.convert("RGB")) / 255) ** 2.2
    return numpy.clip(linear @ numpy.array(COLOUR_BLINDNESS[kind]).T, 0, 1) ** (1 / 2.2)


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
@pytest.mark.parametrize(("small", "mono"), [(False, False), (True, False), (True, True)])
def test_pieces_differ_in_shape_and_not_by_colour_alone(kind, small, mono):
    tiles, count = sprites.icons(small, mono), len(font.ICONS)
    seen, height = as_seen(tiles.image, kind), tiles.tile_size[1]
    shapes = [seen[at * height : (at + 1) * height].max(axis=2) > 0.15 for at in range(count)]
    for one, other in itertools.combinations(shapes, 2):
        assert (one != other).sum() >= 8


def test_a_small_screen_scrolls_through_a_top_ten():
    handheld = Handheld("macropad", with_scores(save_holding(None), DUO))
    handheld.open_scores(DUO.name)
    assert ("1 ABC" in handheld.text, "10 ÉÍÓ" in handheld.text) == (True, False)
    handheld.press(*["down"] * 5)
    assert ("1 ABC" in handheld.text, "10 ÉÍÓ" in handheld.text) == (False, True)


def test_a_held_key_spins_a_wheel_on():
    handheld = Handheld()
    handheld.choose("title.solo", SHIPPED[0].name, "new_game.label_night")
    handheld.machine.tap("up", hold_ms=850)
    handheld.press("a", "a", "a", "a")
    handheld.choose("new_game.label_start")
    assert handheld.game.night == 5000  # one for the press, and four more 110 ms apart
