"""The hunter's teacher, uncompiled, against the engine that it must agree with."""

import runpy

import numba
import numpy as np
import pytest

from fuss_engine import odds, rules
from fuss_engine.coach.evaluation import CERTAIN, estimate
from fuss_engine.coach.hunter_feature_ids import SOLO_FEATURES
from fuss_engine.coach.hunter_features import features
from fuss_engine.coach.survey import Survey
from fuss_tools.boards.files import find_board
from fuss_tools.rating.hunt import __main__ as teacher
from fuss_tools.rating.hunt import features as twin_features
from fuss_tools.rating.hunt import practice
from fuss_tools.rating.hunt import rules as twin_rules
from fuss_tools.rating.networks import module_text, whole_numbers
from support.muddles import muddles


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    """Compiling takes 20 s. As in compiled code, sums are then made in wide integers."""
    for module in (twin_rules, twin_features, practice, teacher):
        for name, value in list(vars(module).items()):
            if isinstance(value, numba.core.dispatcher.Dispatcher):
                monkeypatch.setattr(module, name, value.py_func)
    monkeypatch.setattr(np, "int8", np.int64)


def situations(key):
    plan = find_board(key)
    streets = twin_rules.map_of(plan.board)
    for position in muddles(plan, 25):
        position.dash = False
        for action in position.legal_actions():
            game = twin_rules.game_of(position)
            twin_rules.act(game, action)
            yield streets, position, position.after(action), game


@pytest.mark.parametrize("key", ["solo", "duo", "short-duo"])
def test_the_twins_agree_with_the_engine(key):
    notes, found = np.zeros(twin_features.NOTES, int), np.zeros(twin_features.LONGEST_LIST, int)
    for streets, position, acted, game in situations(key):
        assert list(game) == list(twin_rules.game_of(acted))
        survival = twin_rules.survival(streets, game, game.copy(), game.copy())
        assert survival == pytest.approx(1 - len(odds.fatal_faces(acted)) / len(acted.faces()))
        if acted.outcome != rules.PLAYING:
            continue
        twin_features.survey(streets, twin_rules.game_of(position), notes)
        twin_features.describe(streets, game, notes, found)
        assert sorted(found[1 : found[0] + 1]) == sorted(features(Survey(position), acted))
        twin_rules.wake(streets, game, rules.ALL, game.copy())
        if not game[twin_rules.OUTCOME]:
            aliens = list(game[twin_rules.ALIENS :][: len(acted.aliens)])
            assert aliens in [after.aliens for _, after in odds.endings(acted)]


def test_a_written_network_estimates_as_the_learnt_one(tmp_path):
    lots = np.random.default_rng(0)
    weights, votes = lots.uniform(-1, 1, (300, 12)), lots.uniform(-0.3, 0.3, 13)
    (tmp_path / "net.py").write_text(module_text(whole_numbers(weights, votes, 78), "x", "y"))
    network = runpy.run_path(str(tmp_path / "net.py"))["NETWORK"]
    for rows in lots.integers(300, size=(50, 9)).tolist():
        learnt = practice.estimate(practice.desk_for(weights, votes), np.array([9, *rows]))
        assert estimate(rows, network) / CERTAIN == pytest.approx(learnt, abs=0.025)


def test_the_teacher_writes_the_same_module_from_the_same_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(teacher, "_MOVES_A_ROUND", 150)
    monkeypatch.setattr(teacher, "_OTHER_BOARDS", 1)
    for name, rounds in (("a.py", "1"), ("b.py", "1"), ("c.py", "2")):
        teacher.main(["1", "--rounds", rounds, "--out", str(tmp_path / name)])
    a, b, c = (runpy.run_path(str(tmp_path / f"{name}.py"))["NETWORK"] for name in "abc")
    assert a == b != c
    assert len(b"".join(a[0])) == SOLO_FEATURES * (len(a[2]) - 1)
