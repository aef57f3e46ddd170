"""The shrinker as a whole: what it must get right, and what its output looks like."""

import re

import pytest

from fuss_tools.build.shrinker import shrink
from fuss_tools.errors import FussError
from tools.build.shrinker.running import program, run_both_ways, shrunk

# An earlier shrinker got each of these wrong. A module, its `out`, and the line at which it is
# refused once its first constant is declared Final.
TRAPS = {
    "override_in_if": ("import sys\nSPEED = 1\nif sys.platform:\n    SPEED = 2\nout = SPEED", 2, 4),
    "override_in_except": (
        "HAS_X = True\ntry:\n    import nope\nexcept ImportError:\n    HAS_X = False\nout = HAS_X",
        False,
        5,
    ),
    "global_flag": (
        "DEBUG = False\ndef on():\n    global DEBUG\n    DEBUG = True\non()\nout = DEBUG",
        True,
        4,
    ),
    "parameter_shadows": ("N = 3\ndef f(N):\n    return N\nout = f(7)", 7, 2),
    "getattr_by_name": (
        "class C:\n    def __init__(self):\n        self._speed = 4\n"
        "out = getattr(C(), '_speed', 0)",
        4,
        None,
    ),
    "chained": ("A = B = 3\nout = A + B", 6, None),
    "augmented": ("N = 1\nN += 1\nout = N", 2, 2),
    "keywords_from_a_dict": (
        "def f(width, height):\n    return width * height\nout = f(**{'width': 2, 'height': 3})",
        6,
        None,
    ),
}


# These have no assignment that Final can simply be added to.
DECLARED = {
    "getattr_by_name": TRAPS["getattr_by_name"][0].replace("_speed =", "_speed: Final ="),
    "chained": "B: Final = 3\nA: Final = B\nout = A + B",
    "keywords_from_a_dict": "H: Final = 3\n" + TRAPS["keywords_from_a_dict"][0].replace("3", "H"),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_module_that_declares_no_constant_comes_out_right(name):
    source, out, _ = TRAPS[name]
    assert run_both_ways(source) == out


@pytest.mark.parametrize("name", TRAPS)
def test_with_its_constants_declared_it_comes_out_right_or_is_refused(name):
    source, out, line = TRAPS[name]
    source = DECLARED.get(name) or re.sub(r"(?m)^([A-Z_]+) =", r"\1: Final =", source)
    assert "Final" in source
    if line:
        with pytest.raises(FussError, match=rf"^main.py, line {line}: \w+ is a constant"):
            shrunk(source)
    else:
        assert run_both_ways(source) == out


def test_no_class_and_no_public_attribute_or_method_is_renamed():
    source = "class _Dial:\n\tsteps = 3\n\tdef turn(a):\n\t\ta.angle = a.steps"
    assert shrunk(source) == source


@pytest.mark.parametrize(
    ("source", "tight"),
    [
        ("out = [1, -2] if not (a or b) else - -3", "out=[1,-2]if not(a or b)else--3"),
        ("out = 'a , b' + ' = '", "out='a , b'+' = '"),
        ("out = (1).real", "out=1 .real"),
        ("out = f'{ {1} }'", "out=f'{ {1}}'"),
        ("if a:\n (b, c) = d\n [b] = c", "if a:\n\tb,c=d\n\t[b]=c"),
    ],
)
def test_only_spaces_that_mean_nothing_go(source, tight):
    assert shrink({"main.py": source})["main.py"] == tight + "\n"


def test_docstrings_comments_and_annotations_go_and_each_statement_keeps_its_line():
    source = '''
        """Why."""
        from __future__ import annotations
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from typing import Any
        def func(first: Any,
                 second: int = 1) -> int:
            """Why."""
            copy: int = first  # how

            return copy
        def g():
            """Nothing else."""
    '''
    assert shrink(program(source))["main.py"] == (
        "\n\n\n\n\ndef func(a,b=1):\n\n\n\tc=a\n\n\treturn c\ndef g():\n\tpass\n"
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("out = eval('1')", "eval would see names"),
        ("out = globals()['N']", "globals would see names"),
        ("f = lambda size: locals()", "locals would see names"),
        ("from other import *", "write this import out in full"),
        ("from . import other", "write this import out in full"),
        ("other.__dict__['N'] = 2", "__dict__ would see names"),
        ("async def f() -> Later: pass", "cannot shrink this kind of statement"),
        ("out = f\"\"\"{'''a\n  b'''}\"\"\"", "take the string with a line break out"),
        ("def f(:", "invalid syntax"),
    ],
)
def test_what_it_cannot_follow_is_refused_by_file_and_line(source, message):
    with pytest.raises(FussError, match=f"^main.py, line 2: .*{message}"):
        shrunk("pass\n" + source)
