import pytest

from fuss_engine import rules
from fuss_tools.records.setup import describe
from support.boards import KITE_DUO
from support.handheld import MAIN_DEVICES, Handheld

RISKY_ORDER = {
    "players": ["north", "west"],
    "levels": {"north": 1},
    "aliens": {"red": "south", "yellow": "east"},
}


@pytest.mark.parametrize("device", MAIN_DEVICES)
def test_players_choose_who_starts_their_aliens_and_the_tokens(device):
    handheld = Handheld(device)
    handheld.choose("Two players")
    handheld.press("a", *["down"] * 3, "right", "down", "right", "down", "left", "left")
    handheld.choose("Start")
    position = handheld.game.position
    assert (position.mover, position.panic, list(position.chasing)) == (1, 3, [0, 0, 1, 0, 1, 1])
    assert "{p2}{green}{black}{white}" in handheld.text
    assert "◆3" in handheld.text
    assert handheld.status.startswith("2{p2}")


def test_a_turn_without_a_pass_takes_two_presses():
    handheld = Handheld.playing(KITE_DUO)
    handheld.press("down", "down")
    assert "{p2} Player 2" in handheld.text


@pytest.mark.parametrize(("answer", "chased", "tokens"), [("a", 2, 4), ("b", 1, 5)])
def test_a_planned_pass_is_offered_after_the_action(answer, chased, tokens):
    handheld = Handheld.playing(KITE_DUO)
    handheld.press("down", "x", "a", "right")
    assert "Pass {yellow}? 0/4\nⒶyes Ⓑno 0/5" in handheld.text
    assert describe(KITE_DUO, handheld.game.position)["players"] == ["north", "porch"]
    handheld.press(answer)
    setup = describe(KITE_DUO, handheld.game.position)
    assert (setup["chasing"]["yellow"], setup["panic"], setup["first"]) == (chased, tokens, 2)


@pytest.mark.parametrize(
    "setup",
    [
        {"panic": 0},
        {"chasing": {"red": 1, **dict.fromkeys(["yellow", "green", "blue", "black", "white"], 2)}},
    ],
)
def test_no_pass_is_offered_without_a_token_or_for_the_last_alien(setup):
    handheld = Handheld.playing(KITE_DUO, setup=setup)
    handheld.press("down")
    assert "pass" not in handheld.text
    handheld.press("a")
    assert "{p2} Player 2" in handheld.text


def test_a_safe_order_is_preselected_and_a_fatal_one_needs_another_button():
    handheld = Handheld.playing(KITE_DUO, setup=RISKY_ORDER, rolls=[rules.ALL])
    handheld.press("a", "a")
    assert "Who first? 1/2 {yellow}{red}" in handheld.text
    handheld.press("right", "a")
    handheld.press("a", "a")
    assert ("You'd lose!" in handheld.text, handheld.game.position.outcome) == (
        True,
        rules.PLAYING,
    )
    handheld.press("y")
    assert handheld.game.position.capture == (1, rules.OUTNUMBERED)
    handheld.press("a")
    assert "Another order was safe" in handheld.text
