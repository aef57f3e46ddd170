import pytest

from fuss_tools.boards import medals
from fuss_tools.boards.files import find_board, read_board, shipped_paths
from fuss_tools.cli import main
from fuss_tools.errors import FussError
from fuss_tools.files.paths import BOARDS
from fuss_tools.rating import pars


def solo_with(tmp_path, line):
    lines = (BOARDS / "solo.toml").read_text(encoding="utf-8").splitlines()
    path = tmp_path / "mine.toml"
    kept = [old for old in lines if not old.startswith("medals")]
    path.write_text("\n".join([line, *kept]), encoding="utf-8")
    return read_board(path)


@pytest.mark.parametrize(
    ("reds", "scores"), [(10, (44, 53, 62)), (5, (29, 33, 37)), (2, (20, 21, 22)), (1, (17,) * 3)]
)
def test_the_rule_takes_quarters_of_a_wins_range(reds, scores):
    assert medals.by_rule(reds) == scores


def test_gold_by_play_is_the_median_win_but_leaves_room_below():
    assert medals.by_play([40, 65, 71], 10) == (45, 55, 65)
    assert medals.by_play([35, 35, 36], 10) == (36, 37, 38)


def test_a_board_states_its_medals_or_gets_the_rules_and_keeps_its_id(tmp_path):
    stated, silent = solo_with(tmp_path, "medals = [35, 50, 71]"), solo_with(tmp_path, "")
    assert (stated.medals, silent.medals) == ((35, 50, 71), (44, 53, 62))
    assert stated.identity == silent.identity == find_board("solo").identity


@pytest.mark.parametrize(
    "value",
    ["50", '"gold"', "[40, 50]", "[50, 40, 60]", "[34, 50, 60]", "[40, 50, 72]", '[40, "a", 60]'],
)
def test_medals_that_make_no_sense_are_refused(tmp_path, value):
    with pytest.raises(FussError, match=r"medals: .* bronze, silver and gold.* from 35 to 71"):
        solo_with(tmp_path, f"medals = {value}")


@pytest.mark.parametrize("key", shipped_paths())
def test_a_shipped_boards_medals_are_the_documented_ones(key):
    plan, page = find_board(key), (BOARDS.parent / "docs" / "coach.md").read_text(encoding="utf-8")
    assert f"| `{key}` | {', '.join(map(str, plan.stated_medals))} |" in page


def test_rating_with_the_hunter_suggests_medals(capsys, monkeypatch):
    monkeypatch.setattr("fuss_tools.rating.advice._CAREFUL_GAMES", 1)
    monkeypatch.setattr("fuss_tools.rating.advice._to_try", lambda *_: [])
    assert main(["board", "rate", "short-duo", "--bot", "hunter", "--games", "20"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    bronze, _, gold = find_board("short-duo").medals
    assert f"At least bronze ({bronze}) in " in said
    suggested = said.partition("suggest medals = [")[2].partition("]")[0].split(", ")
    assert int(suggested[2]) == pytest.approx(gold, abs=3)


@pytest.mark.parametrize("key", shipped_paths())
def test_the_stored_pars_are_this_hunters(key):
    plan = find_board(key)
    assert len(pars.stored_pars(plan)) == pars.NIGHTS
    assert pars.stored_pars(plan)[6] == pars.par(plan, 7)


def test_a_changed_board_has_no_stored_pars(tmp_path):
    text = (BOARDS / "solo.toml").read_text(encoding="utf-8")
    (tmp_path / "solo.toml").write_text(text.replace('start = "moon-6"', 'start = "oak"'), "utf-8")
    assert pars.stored_pars(read_board(tmp_path / "solo.toml")) == b""
