import pytest

from tools.build.shrinker.running import run_both_ways, shrunk

PACKAGE = {
    "pkg__": "",
    "pkg__limits": "FAR: Final = 7\ncount = 0\ndef bump():\n global count\n count += 1\n return 1",
}


def test_a_module_that_only_defines_things_is_not_imported_for_its_constants():
    assert shrunk("from pkg import limits\nf(limits.FAR)", **PACKAGE) == "f(7)"


def test_any_other_module_still_runs():
    source = "from noisy import N\nf(N)"
    assert shrunk(source, noisy="N: Final = 1\nprint(N)") == "__import__('noisy')\nf(1)"


def test_a_package_that_imports_its_own_module_still_runs():
    package = "from pkg import limits\nfrom log import notes\nnotes.append(limits.FAR)"
    source = "from pkg import limits\nfrom log import notes\nout = notes, limits.FAR"
    assert run_both_ways(source, **PACKAGE | {"pkg__": package, "log": "notes = []"}) == ([7], 7)


def test_a_public_module_keeps_its_public_constants():
    assert shrunk("N: Final = 1\n_M: Final = 2", public=["main.py"]) == "N = 1"


@pytest.mark.parametrize(
    "source",
    [
        "from pkg.limits import FAR\nout = int(f'{FAR}')",
        "from pkg.relay import FAR\nout = int(f'{FAR}')",
        "from pkg.relay import FAR as DISTANT\nout = DISTANT",
        "import pkg.relay as other\nout = other.FAR",
        "from pkg import relay\nout = getattr(relay, 'FAR')",
        "from pkg import relay\nout = [relay][0].FAR",
        "from pkg import relay as other\nout = other.limits.FAR",
        "from pkg import relay\nout = getattr(relay, 'limits').FAR",
        "from pkg.limits import FAR\nimport pkg\nout = FAR * pkg.limits.bump()",
        "def f():\n from pkg.limits import FAR\n return FAR\nout = f()",
    ],
)
def test_what_is_reached_in_a_roundabout_way_stays(source):
    relay = "from pkg import limits\nfrom pkg.limits import FAR"
    assert run_both_ways(source, pkg__relay=relay, **PACKAGE) == 7


@pytest.mark.parametrize(
    "reading",
    ["from pkg import limits\nseen = limits.count", "from pkg.limits import count as seen"],
)
def test_a_module_that_reads_a_variable_is_imported_on_time(reading):
    source = """
        from early import N
        from pkg.limits import bump
        bump()
        from early import seen as out
    """
    assert run_both_ways(source, early=reading + "\nN: Final = 1", **PACKAGE) == 0
