import pytest

from fuss_tools.boards.files import read_board
from fuss_tools.boards.keys import handheld_problems
from fuss_tools.devices import shipped_devices
from fuss_tools.generator.boards import SIZES, draw_board
from fuss_tools.generator.places import PLACES


@pytest.mark.parametrize("place", PLACES)
def test_every_place_comes_in_every_size_and_fits_every_handheld(place):
    for size, aim in SIZES.items():
        for players in (1, 2):
            plan = draw_board(place, size, players, seed=3)
            assert (plan.reds, plan.players) == (aim.houses, players)
            assert plan.reds <= min(plan.start, plan.entry)
            assert handheld_problems(plan, shipped_devices()) == []


def test_board_new_draws_the_same_board_for_the_same_seed(fuss, tmp_path):
    paths = [tmp_path / f"{name}.toml" for name in "abc"]
    for path, seed in zip(paths, (7, 7, 0), strict=True):
        assert fuss("board", "new", path, "--seed", seed)[0] == 0
        assert fuss("board", "check", path)[0] == 0
    first, same, other = (read_board(path).identity for path in paths)
    assert first == same != other


def test_a_drawn_board_can_be_for_two(fuss, tmp_path):
    path = tmp_path / "two.toml"
    status, _, message = fuss("board", "new", path, "--players", 2)
    assert (status, "add --seed" in message, path.exists()) == (1, True, False)
    fuss("board", "new", path, "--players", 2, "--seed", 1)
    assert read_board(path).players == 2


@pytest.mark.parametrize(
    ("scenery", "message"),
    [
        ("water = [1, 2, 3, 4]", "scenery.water: each patch must be [left, top, right, bottom]"),
        ("woods = [[4, 0, 2, 1]]", "scenery.woods: each patch must be"),
        ('lawn = "here"', "scenery.lawn: must be a list"),
        ("rails = [" + "[0, 0, 1, 1], " * 21 + "]", "has 21 patches; the limit is 20"),
    ],
)
def test_bad_scenery_is_named(fuss, tmp_path, scenery, message):
    path = tmp_path / "street.toml"
    fuss("board", "new", path)
    path.write_text(f"{path.read_text('utf-8')}\n[scenery]\n{scenery}\n", "utf-8")
    status, out, _ = fuss("board", "check", path)
    assert (status, message in out) == (1, True)
