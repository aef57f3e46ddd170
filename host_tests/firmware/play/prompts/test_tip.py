"""Tips, through the buttons."""

import pytest

from fuss_engine import rules
from fuss_engine.coach import reasons
from fuss_engine.coach.hunter import Hunter
from fuss_engine.coach.racer import Racer
from fuss_engine.coach.tips import tip
from fuss_engine.coach.win_coach import WinCoach
from fuss_tools.boards.files import find_board
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.simulator.interpreter import Interpreter
from support.handheld import Handheld

SOLO, DUO = find_board("solo"), find_board("duo")
REASONS = {number: name.lower() for name, number in vars(reasons).items() if name.isupper()}


@pytest.mark.parametrize(
    ("tips", "setup", "coach"),
    [("win", {}, WinCoach), ("points", {}, Hunter), ("win", {"dawn": 90}, Racer)],
)
@pytest.mark.parametrize("board", ["solo", "duo"])
def test_tips_are_the_chosen_coachs_and_remember_their_promises(board, tips, setup, coach):
    options = {"tips": tips, "speed": "none", "order": "auto"}
    handheld = Handheld.playing(find_board(board), setup=setup, options=options)
    followed = [None, None]
    for _ in range(16):
        game = handheld.game
        mover = game.position.mover
        action, passed, reason, _ = followed[mover] = tip(
            coach, game.position, game.turns, None, followed[mover]
        )
        handheld.take_tip()
        handheld.press("b", "y")
        table = "reason_to_jump" if action & rules.KIND == rules.JUMP else "reason"
        assert handheld.words(f"{table}.{REASONS[reason]}") in handheld.text
        handheld.press("a", *["a"] * (passed is not None))
        assert (handheld.game.action, handheld.game.passed) == (action, passed)


@pytest.mark.parametrize("device", ["pico-lcd13", "macropad"])
def test_a_tip_stars_the_house_that_it_heads_for_until_the_next_press(device):
    handheld = Handheld.playing(SOLO, device)
    _, _, reason, house = tip(WinCoach, handheld.game.position, 0)
    assert reason == reasons.HEADS_FOR_HOUSE
    before = handheld.machine.screen()
    handheld.take_tip()
    assert "To the ★ house" in handheld.text
    starred = handheld.machine.screen()
    handheld.press("y", "y")  # the preview, on and off again
    x, y = lay_out(SOLO, handheld.machine.device.screen).centres[house]
    near = (x, max(0, y - 8), x + 16, y + 16 * (device != "macropad"))
    assert handheld.machine.screen().crop(near) != starred.crop(near)
    handheld.press("b")
    assert handheld.machine.screen() == before


def advised(monkeypatch, language, kind, reason):
    """The narrowest screen, whose coach gives this reason for such an action, with a pass."""
    setup = {"players": list(DUO.names[:2]), "levels": dict.fromkeys(DUO.names[:4], 2)}
    handheld = Handheld.playing(DUO, "macropad", setup, options={"language": language})
    action = next(a for a in handheld.game.position.legal_actions() if a & rules.KIND == kind)
    execute = Interpreter._execute

    def with_this_advice(interpreter, module, path):
        execute(interpreter, module, path)
        if path.endswith("prompts/tip.py"):
            module.ask_coach = lambda *_: (action, rules.RED, getattr(reasons, reason.upper()), 5)

    with monkeypatch.context() as patch:
        patch.setattr(Interpreter, "_execute", with_this_advice)
        handheld.machine.interpreter.modules.pop("fuss_firmware.play.prompts.tip", None)
        handheld.take_tip()
    return handheld


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize(
    ("table", "kind"), [("reason", rules.MOVE), ("reason_to_jump", rules.JUMP)]
)
def test_each_reason_has_its_words_and_leaves_room_for_the_alien_to_pass(
    table, kind, language, monkeypatch
):
    names = ["heads_for_house", "takes_shelter", "gets_away", "lures_aliens", "least_risk"]
    for reason in [*names, "changes_plan"]:
        handheld = advised(monkeypatch, language, kind, reason)
        assert handheld.words(f"{table}.{reason}") + " ◆{red} 0/4" in handheld.text
