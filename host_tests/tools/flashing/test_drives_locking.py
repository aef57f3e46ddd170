"""A second command on a device waits for the first, and then takes the drive as it is."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from fuss_tools import cli
from fuss_tools.devices import find_device
from fuss_tools.files import safe_writing
from fuss_tools.flashing import bootloader, flasher
from support.drives import UID, board_source, game_on, make_drive, make_uf2, put, small_release

PICO = find_device("pico-lcd13")
QUIETLY = ("--offline", "--yes")


@pytest.fixture
def meanwhile(monkeypatch):
    """Starts a second run when the first calls a function. That goes on once the second waits."""

    def arrange(module, name, *words):
        function, waits_or_is_done = getattr(module, name), threading.Event()

        def start_second(*arguments):
            monkeypatch.setattr(module, name, function)
            second.append(pool.submit(cli.main, [str(word) for word in words]))
            second[0].add_done_callback(lambda _: waits_or_is_done.set())
            waits_or_is_done.wait()
            assert not second[0].done()
            return function(*arguments)

        monkeypatch.setattr(module, name, start_second)
        monkeypatch.setattr(
            safe_writing, "warn", lambda text: (print(text), waits_or_is_done.set())
        )
        return lambda: second[0].result()

    second = []
    with ThreadPoolExecutor(1) as pool:
        yield arrange


@pytest.mark.parametrize(
    ("words", "has_game"),
    [
        (("flash", *QUIETLY), True),
        (("flash", "--undo", "--yes"), False),
        (("board", "remove", "street", *QUIETLY), True),
        (("doctor",), True),
    ],
    ids=lambda words: " ".join(words) if isinstance(words, tuple) else "",
)
def test_a_second_command_waits_for_a_flash(
    flash, drive, tmp_path, meanwhile, capsys, words, has_game
):
    put(tmp_path, {"street.toml": board_source()})
    second_status = meanwhile(flasher, "run_steps", *words, "--drive", drive)
    first = flash("--board", tmp_path / "street.toml")
    assert (first.status, second_status()) == (0, 0)
    assert f"{drive} is in use by `fuss flash`" in first.text + capsys.readouterr().out
    assert (drive / "fuss/release.txt").exists() == has_game


def test_a_flash_waits_for_an_undo(flash, drive, meanwhile):
    flash()
    second_status = meanwhile(flasher, "run_steps", "flash", "--drive", drive, *QUIETLY)
    assert (flash("--undo").status, second_status()) == (0, 0)
    assert game_on(drive) == small_release(PICO)


def test_the_second_follows_a_drive_that_comes_back_elsewhere(
    flash, drive, computer, meanwhile, monkeypatch
):
    moved = drive.with_name("CIRCUITPY1")
    monkeypatch.setattr(flasher, "_summary", lambda *_: str(come_back()))

    def come_back():
        return moved.exists() or computer.mount(shutil.move(drive, moved))

    words = ("flash", "--device", "pico-oled", "--drive", drive, *QUIETLY)
    second_status = meanwhile(flasher, "run_steps", *words)
    assert (flash().status, second_status()) == (0, 0)
    assert game_on(moved) == small_release(find_device("pico-oled"))


def test_two_runs_on_a_blank_device_both_finish(fuss, blank, tmp_path, meanwhile, capsys):
    put(tmp_path, {"python.uf2": make_uf2()})
    words = ("flash", "--device", "pico-lcd13", "--uf2", tmp_path / "python.uf2", *QUIETLY)
    second_status = meanwhile(bootloader, "install_circuitpython", *words)
    first = fuss(*words)
    assert (first.status, second_status()) == (0, 0)
    assert "not kept off" not in first.err + capsys.readouterr().err
    assert game_on(blank.drive) == small_release(PICO)


def test_another_device_need_not_wait(flash, fuss, tmp_path, monkeypatch):
    other, run_steps = make_drive(tmp_path / "other", uid="0" * len(UID)), flasher.run_steps

    def flash_the_other_first(*arguments):
        monkeypatch.setattr(flasher, "run_steps", run_steps)
        assert "in use" not in fuss("flash", "--drive", other, *QUIETLY).text
        run_steps(*arguments)

    monkeypatch.setattr(flasher, "run_steps", flash_the_other_first)
    assert (flash().status, game_on(other)) == (0, small_release(PICO))
