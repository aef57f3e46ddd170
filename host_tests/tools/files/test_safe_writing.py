"""A write is whole or absent, and has one writer."""

import errno
import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fuss_tools import cli
from fuss_tools.files import safe_writing
from fuss_tools.saves.reading import save_holding
from support.drives import files_in, put


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_failed_write_names_the_file_and_leaves_nothing(folder):
    import resource

    run = subprocess.run(
        [sys.executable, "-B", "-m", "fuss_tools", "board", "new", "mine.toml"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert run.stderr == "fuss: mine.toml: cannot be written: File too large\n"
    assert list(folder.iterdir()) == []


KILLED_AS_IT_REPLACES = """
import os, pathlib, sys
from fuss_tools.cli import main
pathlib.Path.replace = lambda *_: os._exit(9)
main(sys.argv[1:])
"""


@pytest.mark.parametrize("line", ["build --out out", "board new out/mine.toml"])
def test_the_next_run_clears_the_drafts_of_one_that_was_killed(fuss, folder, line):
    put(folder, {"out/.fuss-my_notes/1.txt": b"mine"})
    killed = subprocess.run([sys.executable, "-c", KILLED_AS_IT_REPLACES, *line.split()])
    assert (killed.returncode, len(list(folder.glob("out/.*"))) > 1) == (9, True)
    assert fuss(*line.split())[0] == 0
    assert [path.name for path in folder.glob("out/.*")] == [".fuss-my_notes"]


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("build --out out", "out"),
        ("board rate solo --games 1 --bot random --no-advice --records out", "out"),
        ("backup out/b.bin --state state", "out/b.bin"),
    ],
)
def test_a_run_waits_for_another_that_writes_to_the_same_place(folder, monkeypatch, line, written):
    put(folder, {"state/nvm.bin": save_holding(None)})
    (folder / "out").mkdir()
    warnings = queue.Queue()
    monkeypatch.setattr(safe_writing, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(safe_writing, "warn", warnings.put)
    with ThreadPoolExecutor() as runs:
        with safe_writing.one_writer(Path(written)):
            run = runs.submit(cli.main, line.split())
            run.add_done_callback(lambda _: warnings.put("it did not wait"))
            assert warnings.get() == f"another run is writing {written}; waiting for it"
            assert list(folder.glob("out/[!.]*")) == []
        assert run.result() == 0
    assert list(folder.glob("out/.*")) == []


def test_a_file_is_written_on_a_drive_that_has_no_locks(folder, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    safe_writing.write_whole(folder / "out", b"whole")
    assert files_in(folder) == {"out": b"whole"}
