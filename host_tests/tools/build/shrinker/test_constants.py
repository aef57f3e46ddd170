import pytest

from fuss_tools.errors import FussError
from tools.build.shrinker.running import run_both_ways, shrunk

LIMITS = "FAR: Final = 7\nWORD: Final = 'far'\nROW: Final = (1, 2)"


def test_numbers_and_strings_replace_their_names_across_modules():
    source = "from limits import FAR, WORD\nNEAR: Final = FAR - 1\nwalk(NEAR, FAR, WORD)"
    assert shrunk(source, limits=LIMITS) == "walk(6, 7, 'far')"


def test_a_name_that_is_not_declared_final_stays():
    assert shrunk("FAR = 7\nwalk(FAR)") == "FAR = 7\nwalk(FAR)"


def test_tuples_are_inlined_only_if_they_are_private_and_floats_never():
    source = "ROW: Final = (1,)\n_ROW: Final = (2,)\n_HALF: Final = 1 / 2\nf(ROW, _ROW, _HALF)"
    assert shrunk(source) == "ROW = (1,)\n_a = 1 / 2\nf(ROW, (2,), _a)"


def test_a_name_has_its_old_meaning_above_the_declaration():
    source = "def late():\n return max\nearly = max(1, 2)\nmax: Final = 3\nout = early, late()"
    assert run_both_ways(source) == (2, 3)


def test_modules_may_import_each_others_constants():
    source = "A: Final = 1\nfrom other import B\nout = A, B"
    assert run_both_ways(source, other="from main import A\nB: Final = A + 1") == (1, 2)


@pytest.mark.parametrize(
    "line",
    [
        "del N",
        "for N in 'ab': pass",
        "with f() as N: pass",
        "import N",
        "def N(): pass",
        "class C: N = 1",
        "f(N := 2)",
        "f([0 for N in 'ab'])",
        "FAR = 8",
        "if SMALL: N = 2",
        "if not SMALL: N = 2",
        "SMALL = False",
        "limits.FAR = 8",
        "setattr(limits, 'FAR', 8)",
        "built.MONO = True",
    ],
)
def test_every_way_to_bind_a_constant_again_is_refused(line):
    source = "from fuss_firmware.built import SMALL\nfrom limits import FAR\nN: Final = 1\n" + line
    with pytest.raises(FussError, match=r"^main.py, line 4: \w+ is a constant, and is bound again"):
        shrunk(source, built={"SMALL": True, "MONO": False}, limits=LIMITS)


def test_a_package_that_hides_one_of_its_modules_is_refused():
    package = "from pkg.dial import Dial as dial"
    with pytest.raises(FussError, match=r"^pkg/__init__.py, line 1: dial hides the module"):
        shrunk("from pkg import dial\ndial.N", pkg__=package, pkg__dial="N: Final = 1")
