import pytest

from fuss_engine import rules
from fuss_tools.errors import FussError
from fuss_tools.files.reading import read_toml
from fuss_tools.records.files import read_record
from fuss_tools.records.tour import tour
from fuss_tools.tour import __main__ as command
from fuss_tools.tour import curve, making

DESIGN = read_toml(command.DESIGN)
FIRST = DESIGN["estates"][0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(making, "_RUNS", ((20, 0.12),))
    command.write_plan(tmp_path, FIRST["plan"], DESIGN["plans"][FIRST["plan"]])
    return tmp_path


def test_it_makes_an_estate_with_a_win_and_never_replaces_one(folder):
    name = command.write_estate(folder, 1, FIRST)
    made = (folder / f"{name}.toml").read_bytes()
    estate, won = (read_record(folder / where / f"{name}.toml") for where in ("", "wins"))
    assert (estate.plan.reds, estate.start.chasers(0), estate.turns) == (3, [rules.RED], [])
    assert won.end().score() >= estate.plan.medals[-1]
    command.write_estate(folder, 1, {**FIRST, "houses": 5})
    assert (folder / f"{name}.toml").read_bytes() == made


def test_aims_that_cannot_be_met_are_reported(folder, monkeypatch):
    monkeypatch.setattr(making, "_MOST_TRIES", 2)
    with pytest.raises(FussError, match="estate-1: none of 2 tries met its aims"):
        command.write_estate(folder, 1, {**FIRST, "aliens": 4, "houses": 8})


def test_the_aims_fall_along_the_tour_and_keep_its_promises():
    aims = [curve.aims_at(place) for place in range(1, 101)]
    for falling in ([it.racer for it in aims], [it.gold for it in aims]):
        assert falling == sorted(falling, reverse=True)
    assert (aims[19].gold > 0.5, aims[-1].gold > 0.2, aims[-1].racer > 0.35) == (True,) * 3


def test_the_table_has_a_row_for_each_ten():
    figures = [curve.Figures(0.5, 0.9, 0.6, 0.8), curve.Figures(0.25, 0.9, 0.5, 0.7)] * 10
    rows = list(curve.table(tour()[:20], figures))[2:]
    assert [row.split(" | ")[3:] for row in rows] == [["25–50%", "90%", "50–60%", "-15 |"]] * 2
