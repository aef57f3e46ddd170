"""The estates that come with the game."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from fuss_engine import die, rules
from fuss_tools.boards.files import street_plans
from fuss_tools.boards.keys import handheld_problems
from fuss_tools.build.tour import tour_streets
from fuss_tools.devices import shipped_devices
from fuss_tools.files.languages import languages
from fuss_tools.files.paths import ESTATES
from fuss_tools.files.reading import read_toml
from fuss_tools.rating.bots import play_carefully
from fuss_tools.rating.games import won_scores
from fuss_tools.records.files import read_record
from fuss_tools.records.tour import tour
from fuss_tools.tour import __main__ as command
from fuss_tools.tour.curve import share

TOUR = tour()


def aliens_of(estate):
    return len(estate.start.aliens) - estate.start.house_rules.resting.bit_count()


def test_it_rises_from_three_houses_and_one_alien_to_the_full_game():
    assert len(TOUR) >= 100
    assert sum(estate.plan.players == 2 for estate in TOUR) >= 30
    assert len(tour_streets()) == len(street_plans()) >= 24
    assert (TOUR[0].plan.reds, aliens_of(TOUR[0])) == (3, 1)
    assert {(it.plan.reds, it.start.house_rules.resting) for it in TOUR[-10:]} == {(10, 0)}
    assert all(0 < estate.start.house_rules.dawn <= 90 for estate in TOUR)


def test_no_two_are_alike_or_share_a_name():
    assert len({estate.plan.table for estate in TOUR}) == len(TOUR)
    for language in languages():
        assert len({estate.plan.title(language.code) for estate in TOUR}) == len(TOUR)


def test_an_id_keeps_its_estate_since_saves_hold_its_best_score():
    """A new estate takes a new id, and a line in ids.json."""
    now = {
        str(it.plan.estate): (
            replace(it.plan, name="", estate=0).identity + it.start.house_rules.pack()
        ).hex()
        for it in TOUR
    }
    assert now == json.loads(Path(__file__).with_name("ids.json").read_text())
    assert len(now) == len(TOUR)


def test_every_one_fits_every_screen():
    assert [p for it in TOUR for p in handheld_problems(it.plan, shipped_devices())] == []


def test_each_has_a_stored_game_that_earns_its_gold_with_a_nights_rolls():
    for estate in TOUR:
        path = ESTATES / "wins" / f"{estate.plan.key}.toml"
        night, game = int(re.match(r"# Night (\d+)", path.read_text("utf-8"))[1]), read_record(path)
        assert (game.plan, vars(game.start)["aliens"]) == (estate.plan, estate.start.aliens)
        assert game.start.house_rules == estate.start.house_rules
        for number, (before, turn, _, _) in enumerate(game.replay()):
            faces = before.after(turn.action, turn.passed).faces()
            assert turn.roll in (None, faces[die.roll(night, number, len(faces))])
        bronze, silver, gold = estate.plan.medals
        assert game.end().outcome == rules.WON
        assert bronze < silver < gold <= game.end().score()


@pytest.mark.parametrize(
    ("places", "low", "high"), [(slice(5), 0.6, 1), (slice(-10, None), 0, 0.049)]
)
def test_the_careful_bot_wins_the_first_and_loses_the_last(places, low, high):
    for estate in TOUR[places]:
        scores = won_scores(estate.plan, estate.start.house_rules, play_carefully, 0, range(1, 101))
        assert low <= share(scores) <= high, estate.plan.key


def test_the_command_draws_the_shipped_streets_and_lists_the_shipped_estates(tmp_path):
    design = read_toml(command.DESIGN)
    for key, row in design["plans"].items():
        command.write_plan(tmp_path, key, row)
        name = f"plans/{key}.toml"
        assert (tmp_path / name).read_bytes() == (ESTATES / name).read_bytes()
    listed = [(row["id"], row["name"], row["houses"], row["aliens"]) for row in design["estates"]]
    assert listed == [(it.plan.estate, it.plan.name, it.plan.reds, aliens_of(it)) for it in TOUR]
