"""A game with fewer aliens: marked, with no medal, and never at a full game's cost."""

import pytest

from fuss_engine import rules
from fuss_engine.house_rules import HouseRules
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.score_entry import Entry
from fuss_firmware.saves.store import MOST_TABLES
from fuss_tools.saves.reading import save_holding, scores_in, sector_of
from support.handheld import SHIPPED, Handheld
from support.saves import entry

SOLO, DUO = SHIPPED[:2]


def gentle_win(tables):
    """With a score of 71, on night 5."""
    position = rules.Position(SOLO.board, house_rules=HouseRules(resting=0b1100))
    position.levels[:], position.players[0] = bytes([1] + [6] * 9), 0
    contents = Contents(save_holding(Game(SOLO.identity, position, 5)))
    contents.tables = tables
    handheld = Handheld(nvm=sector_of(contents))
    handheld.press("a", "a", "a")
    assert ("Gentle: no medal" in handheld.text, "{gold}" in handheld.text) == (True, False)
    return handheld


@pytest.mark.parametrize(
    ("plan", "fewer", "chasers"),
    [(SOLO, 1, [[0, 1, 2]]), (SOLO, 3, [[0]]), (DUO, 1, [[0, 1, 2], [3, 4]]), (DUO, 4, [[0], [3]])],
)
def test_the_set_up_offers_fewer_aliens_and_again_keeps_them(plan, fewer, chasers):
    handheld = Handheld("macropad")
    handheld.choose("title.solo" if plan is SOLO else "title.two_players", plan.name)
    handheld.point_at("new_game.label_aliens")
    handheld.press(*["left"] * fewer)
    assert "♥ gentle" in handheld.text
    handheld.choose("new_game.label_start")
    while not handheld.game.is_over():  # towards the red alien
        position = handheld.game.position
        steps = position.board.distances(position.aliens[rules.RED])
        handheld.aim(
            min(position.board.neighbours(position.players[position.mover]), key=steps.__getitem__)
        )
        handheld.go()
        handheld.press(*["a"] * handheld.asks_order)
    handheld.press("b", "right")
    position = handheld.game.position
    assert position.turns == 0
    assert [position.chasers(player) for player in range(plan.players)] == chasers


def test_its_score_is_marked_and_stands_below_every_full_game():
    handheld = gentle_win({SOLO.identity: entry(9, night=5)})
    handheld.finish(b"AAA")
    assert "71✓ 1 ♥" in " ".join(handheld.text.split())
    handheld.cut_power()
    rows = scores_in(handheld.chip.nvm.content)
    assert [(row["score"], row["gentle"]) for row in rows] == [(9, False), (71, True)]
    assert progress.best_win(handheld.contents, SOLO.identity) == 0
    assert progress.night_best(handheld.contents, SOLO.identity, 5) == 9


@pytest.mark.parametrize(
    "tables",
    [
        {SOLO.identity: entry(1) * scores.TABLE_LENGTH},
        {bytes([number] * 3): entry(1) for number in range(MOST_TABLES)},
    ],
    ids=["a full top ten", "no free table"],
)
def test_it_displaces_nothing(tables):
    handheld = gentle_win(dict(tables))
    handheld.finish(b"AAA")
    assert (handheld.contents.tables, handheld.contents.snapshot) == (tables, None)
    assert log.NIGHT_BEST not in dict(handheld.contents.facts())


def test_a_full_game_pushes_a_gentle_one_out():
    table = scores.inserted(entry(71, gentle=True) * scores.TABLE_LENGTH, entry(1))
    assert [Entry(it).score for it in scores.split(table)] == [1] + [71] * 9


@pytest.mark.parametrize("night", [{}, {"night": 9999}, {"drawn_night": 9999}])
def test_the_mark_is_stored_beside_any_night(night):
    packed = entry(40, gentle=True, **night)
    read = Entry(scores.from_stored(scores.as_stored(packed)))
    assert vars(read) == vars(Entry(entry(40, **night))) | {"gentle": True}
