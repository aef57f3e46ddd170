"""Taps, keys and gamepads."""

from fuss_engine.rules import WON
from fuss_firmware.saves import log
from fuss_firmware.saves.progress import is_done
from fuss_tools.puzzles.puzzle import read_puzzle
from fuss_tools.puzzles.shipped import shipped_paths
from fuss_tools.saves.reading import scores_in
from support.browser import PHONE, QUICK

PAD = "pad = {buttons: [], axes: %s, mapping: ''}; navigator.getGamepads = () => [null, pad];"


def after(tab, script):
    tab.page.evaluate(script)
    tab.settle()
    return tab.text()


def selected(tab, script):
    return after(tab, script).partition("{p1} ")[2].partition("\n")[0]


def test_a_solo_game_from_a_first_visit_to_its_score_by_taps_alone(open_tab):
    tab = open_tab(reduced_motion="reduce", **PHONE)
    fingers = tab.fingers
    fingers.choose("English", "welcome.answer_no", "title.solo", "Daisy Close", "Daisy Close")
    fingers.choose("new_game.label_night", "1", "2", "✓", "new_game.label_start")
    while not fingers.game.is_over():
        fingers.follow_coach()
    assert fingers.game.position.outcome == WON
    fingers.finish(b"ZOE")
    [score] = scores_in(tab.content)
    assert (score["board"], score["night"], score["initials"]) == ("short-solo", 12, "ZOE")


def test_a_game_for_two_by_taps_alone(open_tab):
    tab = open_tab("#night=12&board=short-duo", QUICK, **PHONE)
    fingers = tab.fingers
    fingers.choose("challenge.answer_play")
    tab.run(600)
    fingers.aim(fingers.game.position.legal_actions()[0])
    fingers.choose("hint.pass", "hint.go", "hint.yes")
    assert fingers.game.position.panic == 4
    fingers.play_rashly()
    fingers.finish(b"US-")
    assert [(row["board"], row["initials"]) for row in scores_in(tab.content)] == [
        ("short-duo", "US-")
    ]


def test_a_puzzle_by_taps_alone(open_tab):
    puzzle = read_puzzle(shipped_paths()[0][1])
    tab = open_tab(save=QUICK, **PHONE)
    fingers = tab.fingers
    fingers.choose("title.puzzles", "puzzle_set.jumps", "puzzle_set.shelter", "puzzle_set.shelter")
    for _ in range(puzzle.within):
        fingers.choose("hint.tip", "hint.go")
        if fingers.sees("hint.order"):
            fingers.choose("hint.ok")
    assert fingers.sees("puzzles.solved")
    assert is_done(fingers.contents.fact(log.PUZZLES), puzzle.id)


def test_a_finger_on_the_drawn_buttons_presses_each_once(open_tab):
    tab = open_tab(save=QUICK, **PHONE)
    for button in ("DOWN", "DOWN", "A"):
        tab.page.tap(f"#{button}")
        tab.settle()
    assert tab.text().startswith(tab.hands.words("new_game.board_heading"))


def test_initials_are_typed_though_a_is_a_button(open_tab):
    tab = open_tab("#night=12", QUICK, **PHONE)
    tab.fingers.choose("challenge.answer_play")
    tab.fingers.play_rashly()
    for key in ("a", "D", "A", "N", "Enter", "Enter"):
        tab.page.keyboard.press(key)
        tab.settle()
    assert [row["initials"] for row in scores_in(tab.content)] == ["DAN"]


def test_a_key_means_its_letter_and_a_click_on_the_game_gives_the_keys_back(open_tab):
    tab = open_tab(save=QUICK)
    page, title = tab.page, tab.text()
    for key, code, button in (
        *(
            ("b", "KeyN", "B"),
            ("y", "KeyT", "Y"),
            ("x", "KeyB", "X"),
            ("f", "KeyY", None),
        ),  # Dvorak
        *(("y", "KeyZ", "Y"), ("и", "KeyB", "B")),  # Hungarian and Russian
    ):
        page.evaluate(
            f"dispatchEvent(new KeyboardEvent('keydown', {{key: '{key}', code: '{code}'}}))"
        )
        assert page.evaluate("document.querySelector('.down')?.id") == button
        page.evaluate("dispatchEvent(new Event('blur'))")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # clicks the button that has the focus, and is not A as well
    assert (page.get_attribute("#mute", "aria-pressed"), after(tab, "")) == ("true", title)
    page.click("canvas", position={"x": 5, "y": 5})
    page.get_by_role("button", name="Down").click()
    tab.hands.press("a")
    assert page.get_attribute("#mute", "aria-pressed") == "true"
    assert tab.text().startswith("Tonight")


def test_enter_is_a_again_as_soon_as_a_notice_is_closed(open_tab):
    tab = open_tab("#nonsense", QUICK)
    close = """dismiss.focus(); dismiss.click();
      const enter = {key: "Enter", code: "Enter", bubbles: true};
      dismiss.dispatchEvent(new KeyboardEvent("keydown", enter))"""
    assert after(tab, close).startswith("Before dawn\n← 1.")


def test_a_gamepads_buttons_stick_and_hat_count_once_they_have_been_at_rest(open_tab):
    tab = open_tab(save=QUICK, script=PAD % "[0, -1, 0, 0, 0, 0, 0, 0, 0, 9 / 7]")
    assert selected(tab, "") == "Before dawn"
    for script, row in (
        ("pad.buttons[13] = {pressed: true}; test.run(50); pad.buttons = []", "Tonight"),
        ("pad.axes[9] = 1 / 7; test.run(50); pad.axes[9] = 9 / 7", "Solo"),
        ("pad.axes[9] = -1; test.run(50); pad.axes[9] = 0", "Tonight"),
        ("UP.click()", "Before dawn"),
        ("pad.axes[1] = 0; test.run(50); pad.axes[1] = -1", "Settings"),
    ):
        assert selected(tab, script) == row


def test_it_plays_where_gamepads_are_forbidden(open_tab):
    forbid = "navigator.getGamepads = () => { throw new DOMException('', 'SecurityError'); };"
    tab = open_tab(save=QUICK, script=forbid)
    assert (selected(tab, "DOWN.click()"), tab.notice) == ("Tonight", "")
