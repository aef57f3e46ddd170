import pytest

from fuss_tools.errors import FussError
from tools.build.shrinker.running import run_both_ways, shrunk

FLAGS = "ON: Final = True\nOFF: Final = False\n"


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("if ON:\n a()\nelse:\n b()", "a()"),
        ("if not ON:\n a()\nelif x:\n b()", "if x:\n\tb()"),
        ("f(a if OFF else b)", "f(b)"),
        ("f(ON and x, ON or x, not ON and x, x or ON)", "f(x, True, False, x or True)"),
        ("try:\n a()\nfinally:\n if OFF: b()", "try:\n\ta()\nfinally:\n\tpass"),
    ],
)
def test_what_a_flag_skips_is_left_out(source, left):
    assert shrunk(FLAGS + source) == left


def test_a_skipped_yield_still_makes_a_generator():
    assert run_both_ways(FLAGS + "def f():\n if OFF:\n  yield 1\nout = list(f())") == []


def test_a_negative_constant_keeps_its_sign_to_itself():
    assert run_both_ways("N: Final = -2\nout = N ** 2, N.bit_length(), 1 - N") == (4, 2, 3)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def f():\n if OFF: x = 1\n return [x for x in x]", "x is used, but this build never"),
        ("def f():\n x: int\n def g():\n  nonlocal x\n  x = 1", "x is used, but this build never"),
        ("def f():\n class C: pass", "move this class out of its function"),
        ("_NONE: Final = (0, 0)\nf(x is _NONE)", "each use of a constant is a copy"),
        ("from pkg import limits\ngetattr(limits, name)", "a constant cannot be found by a"),
        ("from pkg import limits\ndir(limits)", "a constant cannot be found by a"),
    ],
)
def test_what_inlining_could_change_is_refused(source, message):
    with pytest.raises(FussError, match=f"^main.py, line 4: {message}"):
        shrunk(FLAGS + source, pkg__="", pkg__limits="FAR: Final = 7")
