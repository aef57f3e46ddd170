"""The title, left alone."""

import io

import pytest
from PIL import Image, ImageSequence

from fuss_engine import odds, rules
from fuss_tools.build.names import demos
from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings_record
from fuss_tools.playing.screenshots import trailer
from fuss_tools.saves.reading import save_holding
from support.handheld import SHIPPED, Handheld


def test_it_chats_shows_a_loss_and_a_win_in_silence_stores_nothing_and_sleeps_on_time():
    handheld = Handheld.playing(SHIPPED[1], "macropad")
    handheld.press("b")
    handheld.choose("pause.save_and_leave")
    machine, stored, lines, tones = handheld.machine, handheld.chip.nvm.content, set(), set()
    machine.watchers.append(lambda: tones.add(handheld.chip.tone()))
    for _ in range(350):
        machine.run(500)
        lines.update(handheld.text.split("\n"))
    assert len(lines & set(languages()[0].texts["drama.banter"].split("\t"))) > 8
    assert {"Caught!", "The estate is awake!"} <= lines
    assert handheld.at_title
    machine.run(7000)
    assert (handheld.text, tones, handheld.chip.nvm.content) == ("", {0}, stored)
    handheld.press("a", "a", "a")  # wakes it, continues the game, and answers in it
    assert handheld.game.board_id == SHIPPED[1].identity
    assert handheld.words("play.no_house") in handheld.text


@pytest.mark.parametrize(
    ("button", "cue"), [("a", "DEMO"), ("b", " step"), ("up", "Anything but"), ("y", "Caught!")]
)
def test_any_button_ends_the_demo_and_does_nothing_else(button, cue):
    handheld = Handheld("macropad")
    handheld.machine.run(17_000)
    assert handheld.at_title
    handheld.machine.run(3000)
    for _ in range(300):
        if cue not in handheld.text:
            handheld.machine.run(100)
    assert cue in handheld.text
    handheld.press(button)
    assert "{p1} Before dawn" in handheld.text


def test_there_is_no_demo_with_animation_off():
    handheld = Handheld("macropad", save_holding(None, settings_record(speed="none")))
    for _ in range(25):
        handheld.machine.run(1000)
        assert handheld.at_title


@pytest.mark.parametrize("record", demos())
def test_a_demo_is_a_whole_game_that_needs_no_answers(record):
    assert record.plan in SHIPPED
    assert (record.plan.players, record.end().outcome != rules.PLAYING) == (1, True)
    for before, turn, _, after in record.replay():
        if turn.roll == rules.ALL:
            assert odds.endings(before.after(turn.action))[0][1].aliens == after.aliens


def test_the_trailer_lasts_ten_seconds():
    with Image.open(io.BytesIO(trailer())) as film:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(film)]
    assert len(durations) > 60
    assert sum(durations) == pytest.approx(10_000, abs=100)
