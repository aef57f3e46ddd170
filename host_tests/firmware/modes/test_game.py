"""Whole games by the buttons, from the title to a stored score. Each record is a numbered night."""

from pathlib import Path

import pytest

from fuss_engine import rules
from fuss_tools.records.files import read_record
from fuss_tools.saves.reading import scores_in
from support.handheld import MAIN_DEVICES, Handheld

GAMES = sorted((Path(__file__).parents[1] / "games").glob("*.toml"))
CAPTURE = {
    "pico-lcd13": {(31, 0, 0), (31, 31, 31), (0, 0, 0)},
    "macropad": {(19, 0, 0), (19, 19, 19), (0, 0, 0)},
}
VICTORY = {
    "pico-lcd13": {(31, 22, 0), (31, 0, 12), (0, 31, 31)},
    "macropad": {(19, 13, 0), (19, 0, 7), (0, 19, 19)},
}


@pytest.mark.parametrize("device", MAIN_DEVICES)
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_game_from_the_title_to_its_score(path, device, golden):
    record, night = read_record(path), int(path.stem.split("-")[-1])
    handheld = Handheld(device)
    handheld.choose("Solo" if record.plan.players == 1 else "Two players")
    handheld.press("a", "down", *["right"] * night, "up", "a")
    for number, (_, turn, _, after) in enumerate(record.replay()):
        if number in (len(record.turns) // 2, len(record.turns) - 1):
            handheld.shoot()
        handheld.play_turn(turn)
        position = handheld.game.position
        assert (position.players, position.aliens) == (after.players, after.aliens)
    won = record.end().outcome == rules.WON
    assert won == ("win" in path.stem)
    assert set(handheld.chip.leds()) == (VICTORY if won else CAPTURE)[device]
    handheld.shoot()
    handheld.finish(b"ZBA")
    handheld.shoot()
    handheld.cut_power()
    assert "Continue" not in handheld.text
    (score,) = scores_in(handheld.chip.nvm.content)
    expected = {
        "board": record.plan.key,
        "initials": "ZBA",
        "score": record.end().score(),
        "won": won,
        "turns": len(record.turns),
        "night": night,
        "hints": False,
    }
    assert {key: score[key] for key in expected} == expected
    golden(f"{path.stem}-{device}", handheld.shots)


def test_there_is_a_win_and_a_loss_in_each_mode():
    kinds = {tuple(path.stem.split("-")[:2]) for path in GAMES}
    assert kinds == {(board, end) for board in ("solo", "duo") for end in ("win", "loss")}
