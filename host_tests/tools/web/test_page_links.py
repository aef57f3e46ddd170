from urllib.parse import quote

from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_firmware.saves.store import Store
from fuss_tools.boards.files import read_board, shipped_boards
from fuss_tools.files.languages import find_language
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.puzzles.puzzle import read_puzzle
from fuss_tools.puzzles.shipped import shipped_paths
from fuss_tools.saves.reading import save_holding, scores_in
from support.browser import play_rashly, rash_action, words
from support.drives import board_source

PLANS = {plan.key: plan for plan in shipped_boards()}


def solo_game():
    return Game(PLANS["solo"].identity, Position(PLANS["solo"].board), 7, 7)


def test_a_link_asks_before_it_replaces_a_waiting_game(open_tab):
    waiting = solo_game()
    tab = open_tab("#night=300&board=duo", save_holding(waiting))
    hands = tab.hands
    assert f"{PLANS['duo'].name}\nNight 300" in tab.text()
    hands.press("a", "a")  # one who never reads keeps their game
    assert hands.game.snapshot() == waiting.snapshot()

    tab.go_to("board=duo&night=300")
    hands.choose("challenge.answer_play", "new_game.answer_replace")
    assert (hands.game.board_id, hands.game.seed) == (PLANS["duo"].identity, 300)
    assert hands.game.position.house_rules == BOOK_RULES
    tab.reload()  # the link is used up
    assert hands.words("title.continue") in tab.text()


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
    tab.hands.finish(b"AAA")
    assert [row["score"] for row in scores_in(tab.content)] == [game.position.score()]
    assert "Night 5" in tab.text()


def test_a_newcomer_gets_the_puzzle_in_the_browsers_language(open_tab):
    theme, path = shipped_paths()[14]
    tab = open_tab(f"#puzzle={read_puzzle(path).id}", locale="hu")
    name = find_language("hu").texts[f"puzzle_set.{theme}"]
    assert tab.text().startswith(f"{name} {int(path.stem[-2:])} ")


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
            for link in ("rules=01", "puzzle=1&rules=01", "night=1&rules=01&rules=01")
        },
        **{
            f"night=1&rules={rules}": words("bad_link", f"night=1&rules={rules}")
            for rules in ("ff", "01" * 9, "00", "1", "dash")
        },
        "x" * 5000: words("bad_link", "x" * 40 + "…"),
        f"board={quote(markup)}": words("no_board", markup),
        "puzzle=250": words("no_puzzle", "250"),
        "puzzle=constructor": words("no_puzzle", "constructor"),
        **{f"night={n}": words("no_night", n, 9999) for n in ("0", "10000", "1e2", "-1", "")},
    }.items():
        tab.go_to(fragment)
        assert tab.notice == message
    assert tab.content == save


def test_an_added_boards_name_stays_text(open_tab, fuss, tmp_path):
    name, board, out = "</script><b>$&", tmp_path / "mine.toml", tmp_path / "my game.html"
    board.write_bytes(board_source(name))
    assert fuss("web", "--out", out, "--board", board)[0] == 0
    tab = open_tab("#night=4&board=mine", url=out.as_uri())
    assert name in tab.text()
    tab.hands.press("a")
    play_rashly(Autoplayer(tab, [read_board(board)]))
    tab.hands.finish(b"AAA")
    lines = tab.page.input_value("#result").splitlines()
    assert lines[::2] == [f"FUSS: {name}, night 4", "my%20game.html#night=4&board=mine"]


def test_a_dash_games_link_gives_a_friend_a_dash_game(open_tab):
    dash, solo = HouseRules(dash=True), PLANS["solo"]
    tab = open_tab(
        save=save_holding(Game(solo.identity, Position(solo.board, house_rules=dash), 7))
    )
    tab.hands.choose("title.continue")
    play_rashly(tab.hands)
    tab.hands.finish(b"AAA")
    link = tab.page.input_value("#result").splitlines()[-1]
    assert link == "fuss.html#night=7&board=solo&rules=01"

    tab.page.evaluate("localStorage.clear()")
    friend = open_tab(link.removeprefix("fuss.html"))
    friend.hands.choose("challenge.answer_play")
    assert (friend.hands.game.seed, friend.hands.game.position.house_rules) == (7, dash)


def test_a_restart_uses_up_none_of_the_stack(open_tab):
    tab, tops = open_tab("#night=1", save_holding(None)), set()
    for night in (2, 3, 4):
        tab.go_to(f"night={night}")
        assert f"Night {night}" in tab.text()
        tops.add(tab.page.evaluate("test.wasm.exports.emscripten_stack_get_current()"))
    assert len(tops) == 1
