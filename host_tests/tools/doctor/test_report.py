"""`fuss doctor --report` and `fuss device tune`, on a flashed drive and its simulated device."""

import getpass
from pathlib import Path

import pytest

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves import log, safety_copy
from fuss_firmware.saves.contents import Contents
from fuss_tools.doctor.report import Finding, Report
from fuss_tools.flashing import detection
from fuss_tools.flashing.serial_link import PortError
from fuss_tools.measuring import figures
from fuss_tools.measuring.used_save import used_sector
from fuss_tools.saves.reading import BLANK_SAVE, sector_of
from support.bench import OPTIONS, SimulatedLink, home_made, on_the_bench
from support.drives import files_in, put
from tools.doctor.owner import Owner


@pytest.fixture
def plugged_in(flash, real_release, tmp_path, monkeypatch):
    """Flashes a home-made device. `prepare` gets each link as it is opened."""

    def plug_in(real=None, prepare=lambda link: None):
        put(tmp_path, {"mine.py": home_made().source.encode()})
        assert flash("--device", tmp_path / "mine.py").status == 0
        machine = on_the_bench(real)
        machine.chip.nvm.content = used_sector()

        def open_link(*_):
            prepare(link := SimulatedLink(machine))
            return link

        monkeypatch.setattr(detection, "open_link", open_link)
        return machine

    return plug_in


@pytest.fixture
def report(fuss, drive, tmp_path):
    def write(*words):
        result = fuss("doctor", "--drive", drive, "--report", tmp_path / "report.md", *words)
        return result.status, (tmp_path / "report.md").read_text(encoding="utf-8")

    return write


def test_a_report_has_every_part_and_figure_and_changes_no_score(
    plugged_in, report, drive, monkeypatch
):
    machine = plugged_in(prepare=lambda link: Owner(link, monkeypatch))
    files = files_in(drive)
    status, text = report()
    assert (status, "not measured" in text) == (0, False), text
    for subject in ("files", "game", "buttons", "LEDs", "picture", "sound"):
        assert f"\nok   {subject}" in text
    assert all(fact in text for fact in ("raspberry_pi_pico", "10.2.1", home_made().source))
    assert (sector_of(Contents(machine.chip.nvm.content)), files_in(drive)) == (
        used_sector(),
        files,
    )
    machine.settle()
    assert "Solo" in machine.text()


def test_a_cable_pulled_while_measuring_leaves_a_report_and_the_save(
    plugged_in, report, monkeypatch
):
    def pull_once_a_move_is_stored(link):
        def pull():
            if link.machine.serial.rstrip().endswith(" 2"):
                raise PortError("the device on simulated stopped answering")

        link.before_reading = pull

    machine = plugged_in(prepare=pull_once_a_move_is_stored)
    monkeypatch.setattr("builtins.input", pytest.fail)
    status, text = report("--yes")
    assert (status, machine.chip.nvm.content) == (1, used_sector())
    assert all(words in text for words in ("stopped answering", "not measured", "nobody tried"))


def test_a_crash_that_the_game_outlived_is_in_the_report(plugged_in, report, monkeypatch):
    monkeypatch.setattr("fuss_tools.doctor.visit.measure", lambda *_: ())
    machine = plugged_in()
    machine.chip.drive.files["lib/fuss_firmware/screens/tour.py"] = b"1 / 0"
    machine.settle()
    machine.tap("a")
    machine.settle()
    traceback = report("--yes")[1].partition("## Last traceback")[2].partition("##")[0]
    assert all(words in traceback for words in ("tour.py", "ZeroDivisionError"))


def test_a_report_without_a_port_does_not_call_the_device_well(flash, report):
    flash()
    status, text = report()
    assert (status, "All is well" in text) == (0, False)
    assert "the device itself was not tried" in text


def test_without_a_device_there_is_still_a_report_and_it_replaces_only_a_report(fuss, tmp_path):
    path = tmp_path / "report.md"
    for _ in range(2):
        assert fuss("doctor", "--report", path).status == 1
        assert "no device was found" in path.read_text(encoding="utf-8")
    path.write_text("# My notes")
    assert "is not a report that FUSS made" in fuss("doctor", "--report", path).err


@pytest.mark.parametrize(
    "sector",
    [BLANK_SAVE, b"other program".ljust(4096, b"\xff"), used_sector(100)],
    ids=["blank", "foreign", "full"],
)
def test_a_round_trip_is_made_only_where_nothing_has_to_be_erased(sector):
    machine = on_the_bench()
    machine.chip.drive.files["boot.py"] = b""
    machine.chip.nvm.content = sector
    is_made = figures._round_trip(SimulatedLink(machine)) is not None
    assert is_made == (sector == BLANK_SAVE) == (machine.chip.nvm.content != sector)
    assert machine.chip.nvm.content.startswith(sector.rstrip(log.ERASED))


def test_no_round_trip_is_made_while_the_safety_copy_holds_the_only_scores():
    machine, image = on_the_bench(), used_sector().rstrip(log.ERASED)
    copy = log.ERASED * safety_copy.MARGIN + log.with_checksum(
        len(image).to_bytes(2, "little") + image
    )
    machine.chip.drive.files |= {
        "boot.py": b"",
        COPY_FILE: copy.ljust(safety_copy.FILE_SIZE, log.ERASED),
    }
    assert figures._round_trip(SimulatedLink(machine)) is None
    assert machine.chip.nvm.content == BLANK_SAVE


@pytest.mark.parametrize(
    ("name", "hidden"),
    [
        ("anna", "~/x /media/USER/CIRCUITPY USER's USER_pad Raspberry Pi"),
        ("pi", "~/x /media/USER/CIRCUITPY Pi's pi_pad Raspberry Pi"),
    ],
)
def test_the_users_name_and_home_folder_stay_out(monkeypatch, name, hidden):
    monkeypatch.setattr(getpass, "getuser", lambda: name)
    monkeypatch.setattr(Path, "home", lambda: Path("/home", name))
    words = f"{Path.home()}/x /media/{name}/CIRCUITPY {name.title()}'s {name}_pad Raspberry Pi"
    text = Report([Finding("ok", "drive", words)], {"A": words}, words, words).markdown()
    assert text.count(hidden) == 4


def test_a_device_file_cannot_break_out_of_its_block():
    text = Report(device_file="# ```\n```\n<b>\x1b[2J").markdown()
    assert text.endswith("````text\n# ```\n```\n<b>\\x1b[2J\n````\n")


def pressing(buttons):
    """Once the page is up."""

    def prepare(link):
        waiting = buttons.split()

        def press_next():
            if waiting and "Picture" in link.machine.text():
                link.machine.tap(waiting.pop(0))

        link.before_reading = press_next

    return prepare


def test_tuning_is_written_to_the_drive_and_the_makers_file_and_outlives_an_update(
    plugged_in, fuss, flash, drive, tmp_path
):
    real = home_made(PANEL_OPTIONS=OPTIONS | {"rotation": 180, "mirror": True})
    plugged_in(real, pressing("right down right a"))
    result = fuss("device", "tune", tmp_path / "mine.py", "--drive", drive)
    assert (result.status, "  mirror is True" in result.out) == (0, True), result.text
    tuned = home_made().source.replace("{'rotation': 90", """{"mirror": True, 'rotation': 180""")
    assert flash().status == 0
    assert (drive / "fuss_device.py").read_text() == (tmp_path / "mine.py").read_text() == tuned


def test_tuning_that_is_left_with_b_writes_nothing(plugged_in, fuss, drive):
    plugged_in(prepare=pressing("right b"))
    files = files_in(drive)
    assert "Nothing was changed" in fuss("device", "tune", "--drive", drive).out
    assert files_in(drive) == files


def tune_in_the_self_test(machine):
    machine.tap("right", hold_ms=200)
    machine.tap("b", hold_ms=1100)
    for button in ("left", "a"):
        machine.tap(button)
        machine.run(500)


def test_the_doctor_says_what_tuning_it_has_ended(plugged_in, fuss, drive):
    tune_in_the_self_test(plugged_in())
    assert 'Put "rotation": 0 into PANEL_OPTIONS' in fuss("doctor", "--drive", drive).out


def test_what_was_tuned_in_the_self_test_is_taken_from_the_running_game(plugged_in, fuss, drive):
    tune_in_the_self_test(plugged_in())
    assert fuss("device", "tune", "--drive", drive).status == 0
    assert "'rotation': 0," in (drive / "fuss_device.py").read_text()


def test_a_file_for_another_panel_is_refused(plugged_in, fuss, drive, tmp_path):
    plugged_in()
    put(tmp_path, {"other.py": home_made(SCREEN=(144, 128)).source.encode()})
    assert "another panel" in fuss("device", "tune", tmp_path / "other.py", "--drive", drive).err
