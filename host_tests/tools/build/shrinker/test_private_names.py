import pytest

from tools.build.shrinker.running import run_both_ways, shrunk

TWICE = "_factor = [2]\ndef _twice(n):\n return n * _factor[0]\n"


def test_a_modules_private_functions_and_variables_get_short_names():
    assert shrunk(TWICE + "out = _twice(4)").split("\n") == [
        "_a = [2]",
        "def _b(a):",
        "\treturn a * _a[0]",
        "out = _b(4)",
    ]


def test_a_public_module_keeps_them():
    assert "def _twice" in shrunk(TWICE, public=["main.py"])


@pytest.mark.parametrize(
    "use",
    [
        "import other\nout = other._twice(4)",
        "from other import _twice\nout = _twice(4)",
        "import other\nout = getattr(other, '_twice')(4)",
    ],
)
def test_one_that_another_module_reaches_keeps_its_name(use):
    assert run_both_ways(use, other=TWICE) == 8


@pytest.mark.parametrize(
    "source",
    [
        "_a = 5\n_a += 1\n_size = [2]\nout = _a + _size[0]",
        "_size = [1]\ndef grow():\n global _size\n _size = [8]\ngrow()\nout = _size[0]",
        "_size = [1]\nclass Box:\n _size = [8]\n whole = _size\nout = Box.whole[0]",
    ],
)
def test_a_name_that_is_taken_or_bound_twice_is_left_alone(source):
    assert run_both_ways(source) == 8
