import pytest

from fuss_tools.web.page import build_page
from support.browser import Tab, chromium

SMALL_WINDOW = {"viewport": {"width": 600, "height": 300}}  # there is no GPU to draw a large one


@pytest.fixture(scope="session")
def browser():
    with chromium("--js-flags=--liftoff-only") as launched:  # no test lasts to repay an optimiser
        yield launched


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "fuss.html"
    path.write_bytes(build_page())
    return path


@pytest.fixture
def open_tab(browser, page_file):
    """The tabs of one test share their storage. None may fail, or make a request."""
    contexts, tabs = [], []

    def open_one(fragment="", save=None, script="", url=None, settle=True, **options):
        contexts[:] = contexts or [browser.new_context(**SMALL_WINDOW | options)]
        tabs.append(Tab(contexts[0], (url or page_file.as_uri()) + fragment, save, script))
        if settle:
            tabs[-1].settle()
        return tabs[-1]

    yield open_one
    for context in contexts:
        context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
