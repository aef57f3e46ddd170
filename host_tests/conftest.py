import gc

import pytest
from hypothesis import settings

gc.set_threshold(50_000)  # collecting a heap that is full of cached builds is slow
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="all random presses and all power cuts")
    parser.addoption("--update-golden", action="store_true", help="save new golden screenshots")


@pytest.fixture
def full(request):
    return request.config.getoption("--full")


@pytest.fixture
def golden(request):
    from support.golden import check

    return lambda name, screens: check(name, screens, request.config.getoption("--update-golden"))


@pytest.fixture
def fuss(capsys):
    """Runs a command, and returns its status, its output and its messages."""
    from fuss_tools.cli import main

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
