import pytest

from tools.build.shrinker.running import run_both_ways, shrunk

SCALED = "def scaled(first, scale=1):\n total = first * scale\n return total\n"


def test_locals_get_short_names_and_keywords_keep_theirs():
    assert shrunk(SCALED + "scaled(1, scale=2)").startswith("def scaled(a, scale=1):\n\tb = a * sc")


def test_a_public_module_keeps_the_names_of_its_parameters():
    assert shrunk(SCALED, public=["main.py"]).startswith("def scaled(first, scale=1):\n\ta = first")


def test_keywords_from_a_dict_may_come_through_a_library():
    source = "from functools import partial\nout = partial(scaled, **{'scale': 2})(3)"
    assert run_both_ways(SCALED + source) == 6


def test_a_short_name_is_never_one_that_is_declared_global():
    source = "a = 1\ndef f():\n global a\n size = 2\nf()\nout = a"
    assert run_both_ways(source) == 1


@pytest.mark.parametrize(
    "function",
    [
        "def f():\n return [size for size in [size]][0]",
        "def f():\n return (lambda size=size: size)()",
        "def f():\n def g(size):\n  return size\n return g(size)",
    ],
)
def test_a_global_that_only_another_module_sets_keeps_its_name(function):
    assert run_both_ways("import other\nother.size = 5\nout = other.f()", other=function) == 5
