"""Links that open the page, and those that a game ends with."""

from urllib.parse import quote

import pytest

from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.store import Store
from fuss_tools.boards.files import find_board, read_board, shipped_boards
from fuss_tools.files.languages import find_language
from fuss_tools.files.settings import settings_record
from fuss_tools.puzzles.puzzle import read_puzzle
from fuss_tools.puzzles.shipped import shipped_paths
from fuss_tools.saves.reading import save_holding, scores_in
from support.browser import PHONE, QUICK, words
from support.drives import board_source
from support.fingers import Fingers, rash_action

PLANS = {plan.key: plan for plan in shipped_boards()}
SOLO_ID, DUO_ID = PLANS["solo"].identity.hex(), PLANS["duo"].identity.hex()


def solo_game():
    return Game(PLANS["solo"].identity, Position(PLANS["solo"].board), 7, 7)


def test_a_link_asks_before_it_replaces_a_waiting_game(open_tab):
    waiting = solo_game()
    tab = open_tab("#night=300&board=duo", save_holding(waiting))
    hands = tab.hands
    assert f"{PLANS['duo'].name} {{p1}}{{p2}}\nNight 300" in tab.text()
    hands.press("a", "a")  # one who never reads keeps their game
    assert hands.game.snapshot() == waiting.snapshot()

    tab.go_to("board=duo&night=300")
    hands.choose("challenge.answer_play", "new_game.answer_replace")
    assert (hands.game.board_id, hands.game.seed) == (PLANS["duo"].identity, 300)
    assert hands.game.position.house_rules == BOOK_RULES
    tab.reload()  # the link is used up
    assert hands.words("title.continue") in tab.text()


@pytest.mark.parametrize(
    ("menus", "parts", "shown"),
    [
        (["title.solo", "hint.ok"], f"board={SOLO_ID}&rules=01", "Dash"),
        (
            ["title.solo", "hint.ok", "new_game.label_aliens"],
            f"board={SOLO_ID}&rules=01000e",
            "\n{red}\nDash",
        ),
        (
            ["title.two_players", "hint.ok"]
            + [f"new_game.label_{row}" for row in ("aliens", "first", "teams", "panic")],
            f"board={DUO_ID}&first=2&teams=112122&panic=6&rules=01003a",
            "⌂10 ◆6\nFriend: ★0\n2{p2} begins\n1{red} 2{green} Dash",
        ),
        (["title.tour", "→", "→", "→", "→", "→", "hint.ok"], "estate=6", "6. "),
    ],
    ids=["dash", "gentle", "two", "estate"],
)
def test_a_link_gives_a_friend_the_same_game_and_the_score_to_beat(open_tab, menus, parts, shown):
    tab = open_tab(save=save_holding(None, settings_record(speed="none", dash="on")), **PHONE)
    fingers = tab.fingers
    fingers.choose(*menus, "new_game.label_start")
    start = fingers.game.snapshot()
    fingers.play_rashly()
    mine, link = fingers.game, tab.shared()[-1]
    assert link == f"fuss.html#night={mine.seed}&{parts}&score={mine.position.score()}"

    tab.page.evaluate("localStorage.clear()")
    friend = open_tab(link.removeprefix("fuss.html"), QUICK)
    assert shown in friend.text()
    assert f"Friend: ★{mine.position.score()}\n" in friend.text()
    friend.fingers.choose("challenge.answer_play")
    assert friend.fingers.game.snapshot()[9:] == start[9:]  # all that follows the night's number
    friend.fingers.play_rashly()
    assert friend.fingers.game.past[-1][9:] == mine.past[-1][9:]
    assert f"A tie with their ★{mine.position.score()}" in friend.text()


def test_the_end_says_who_did_better_after_a_reload_and_at_another_try(open_tab):
    tab = open_tab("#night=12&rules=01&score=70", QUICK, **PHONE)
    fingers = tab.fingers
    fingers.choose("challenge.answer_play")
    tab.reload()
    fingers.choose("title.continue")
    fingers.play_rashly()
    assert "Their ★70 is better" in tab.text()
    fingers.choose("hint.again", "✓")
    assert fingers.game.position.house_rules == HouseRules(dash=True)
    fingers.take_turn(rash_action(fingers.game))
    tab.go_to("night=12&rules=01&score=0")
    fingers.choose("title.continue")
    assert fingers.game.turns == 1
    fingers.play_rashly()
    assert "You beat their ★0!" in tab.text()


def test_the_share_button_has_this_game_or_nothing(open_tab):
    sheet = "navigator.share = async (shared) => void (test.sent = shared.text);"
    clipboard = ["clipboard-read", "clipboard-write"]
    tab = open_tab("#night=12", QUICK, sheet, permissions=clipboard, **PHONE)
    fingers, page = tab.fingers, tab.page
    fingers.choose("challenge.answer_play")
    fingers.follow_coach()
    fingers.play_rashly()
    game = fingers.game
    awake, score = game.position.houses_awake(), game.position.score()
    fingers.choose("challenge.share")
    assert page.get_by_text(words("send_file")).is_visible()
    tab.click("send")
    tab.click("copy")
    page.get_by_text(words("copied")).wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == page.evaluate("test.sent")
    assert page.evaluate("test.sent").splitlines() == [
        f"FUSS: {PLANS['solo'].name}, night 12",
        "🏠" * awake + "💤" * (10 - awake),
        f"Caught! Score: {score}. Turns: {game.turns}. With tips.",
        words("paste_link"),
        f"fuss.html#night=12&board={SOLO_ID}&score={score}&tips=1",
    ]
    page.keyboard.press("Escape")

    fingers.choose("hint.why_again")
    while not fingers.sees("review.try_again"):
        fingers.choose("hint.next")
    fingers.choose("hint.yes", "✓")
    assert (fingers.game.practice, page.is_visible("#open-share")) == (True, False)
    fingers.play_rashly()
    assert (fingers.sees("ending.practice"), page.is_visible("#open-share")) == (True, False)


def test_a_first_visit_offers_the_first_lesson_and_comes_back(open_tab):
    tab = open_tab("#night=12&score=31", reduced_motion="reduce", **PHONE)
    fingers, challenge = tab.fingers, tab.text()
    fingers.choose("challenge.answer_learn")
    for _ in range(20):
        if fingers.sees("challenge.heading"):
            break
        fingers.choose(*["hint.next"] if fingers.sees("hint.next") else ["hint.tip", "hint.go"])
    assert fingers.contents.fact(log.LESSONS)
    assert tab.text() == challenge.replace("Teach me first\n", "")


def test_a_link_waits_until_a_finished_game_has_its_score(open_tab):
    game = solo_game()
    nvm = bytearray(save_holding(game))
    game.journal = Store(nvm, lambda: None).add_moves
    while not game.is_over():
        game.act(rash_action(game))
        if not game.is_over():
            game.wake()
    tab = open_tab("#night=5", nvm)
    assert tab.notice == words("score_first")
    tab.reload()
    tab.hands.finish(b"AAA")
    tab.hands.press("a")
    assert [row["score"] for row in scores_in(tab.content)] == [game.position.score()]
    assert ("Night 5" in tab.text(), tab.notice == words("score_first")) == (True, False)


def test_a_newcomer_gets_the_puzzle_in_the_browsers_language(open_tab):
    theme, path = shipped_paths()[14]
    tab = open_tab(f"#puzzle={read_puzzle(path).id}", locale="hu")
    name = find_language("hu").texts[f"puzzle_set.{theme}"]
    assert tab.text().startswith(f"{name} {int(path.stem[-2:])} ")


def test_a_link_opens_as_a_chat_or_a_person_leaves_it(open_tab):
    tab = open_tab("#night=12&board=duo", QUICK)
    wanted, tops = tab.text(), set()
    tab.go_to("hello")
    for link in (
        "night=12&board=duo.",
        "board=duo&night=12).",
        "Night=12&Board=Duo",
        f"night=12&board={DUO_ID.upper()}&utm_source=x",
        "night=12&amp;board=duo?fbclid=1",
        "night=12&board=duo&night=12%E2%80%9D",
    ):
        tab.hands.press("b")
        tab.go_to(link)
        assert (tab.text(), tab.notice) == (wanted, ""), link
        tops.add(tab.page.evaluate("test.wasm.exports.emscripten_stack_get_current()"))
    assert len(tops) == 1  # a restart uses up none of the stack

    tab.click("menu")
    tab.page.get_by_text(words("open_link"), exact=True).click()
    tab.page.fill("#pasted", "FUSS: no. #1, night 7\nfuss.html#night=7&estate=17 I was #1")
    tab.click("open")
    tab.settle()
    assert f"17. {find_board('estate-17').name} {{p1}}\nNight 7" in tab.text()


def test_nonsense_gets_a_message_and_stays_text(open_tab):
    save, markup = save_holding(solo_game()), "<img src=x>$&%s"
    tab = open_tab(save=save)
    for fragment, message in {
        "hello": words("bad_link", "hello"),
        "%": words("bad_link", "%"),
        "night=1&night=2": words("bad_link", "night=1&night=2"),
        "puzzle=1&board=duo": words("bad_link", "puzzle=1&board=duo"),
        **{
            link: words("bad_link", link)
            for link in ("rules=01", "puzzle=1&rules=01", "night=1&rules=01&rules=")
        },
        **{
            link: words("bad_link", link)
            for link in (
                *("estate=1&rules=01", "board=solo&first=2", "board=duo&teams=111112"),
                *("board=duo&panic=9", "night=1&score=76", "tonight=2027-02-29"),
            )
        },
        **{
            f"night=1&rules={rules}": words("bad_link", f"night=1&rules={rules}")
            for rules in ("ff", "01" * 9, "00", "1", "dash", "00000f", "000010")
        },
        "x" * 5000: words("bad_link", "x" * 40 + "…"),
        f"board={quote(markup)}": words("no_board", markup),
        "estate=101": words("no_estate", "101"),
        "puzzle=250": words("no_puzzle", "250"),
        "puzzle=constructor": words("no_puzzle", "constructor"),
        **{f"night={n}": words("no_night", n, 9999) for n in ("0", "10000", "1e2", "-1", "")},
    }.items():
        tab.go_to(fragment)
        assert tab.notice == message
    assert tab.content == save


def test_an_added_board_goes_by_its_id_and_its_name_stays_text(open_tab, fuss, tmp_path):
    name, board, out = "</script><b>$&", tmp_path / "mine.toml", tmp_path / "my game.html"
    board.write_bytes(board_source(name))
    assert fuss("web", "--out", out, "--board", board)[0] == 0
    tab, plan = open_tab("#night=4&board=mine", QUICK, url=out.as_uri(), **PHONE), read_board(board)
    assert name in tab.text()
    tab.hands.press("a")
    Fingers(tab, [plan]).play_rashly()
    lines, board_id = tab.shared(), plan.identity.hex()
    assert lines[0] == f"FUSS: {name}, night 4"
    assert lines[-1].startswith(f"my%20game.html#night=4&board={board_id}&")
    assert open_tab(f"#night=4&board={board_id}").notice == words("no_board", board_id)
