"""Finding the drive on each system, and what is said when there is none that will do."""

import platform

import pytest

from fuss_tools.devices import find_device
from fuss_tools.flashing.drives import find_drives
from support.drives import MACROPAD, files_in, game_on, make_drive, make_uf2, put, small_release

PICO = find_device("pico-lcd13")


def run_on(monkeypatch, system, release="6.8.0"):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "release", lambda: release)


@pytest.mark.parametrize(
    ("system", "mount_point", "fstype", "virtual"),
    [
        ("Linux", "run/media/you/MY GAME", "vfat", False),
        ("Linux", "mnt/e", "9p", True),  # WSL 2
        ("Linux", "mnt/e", "drvfs", True),  # WSL 1
        ("Darwin", "Volumes/NO NAME", "msdos", False),
        ("Darwin", "Volumes/CIRCUITPY 1", "lifs", True),
        ("Windows", "E", "FAT", False),
    ],
)
def test_a_renamed_drive_is_found_by_its_boot_out(
    computer, fuss, tmp_path, monkeypatch, system, mount_point, fstype, virtual
):
    run_on(monkeypatch, system)
    computer.mount(put(tmp_path / "camera", {"DCIM/1.jpg": b""}), fstype)
    computer.mount(tmp_path / "empty card reader", "")
    computer.mount(make_drive(tmp_path / "copy on a network share"), "nfs4")
    root = computer.mount(make_drive(tmp_path / mount_point), fstype, virtual)
    assert fuss("flash", "--offline").status == 0
    assert game_on(root) == small_release(PICO)


def test_a_stale_circuitpy_folder_is_passed_over(computer, tmp_path):
    make_drive(tmp_path / "media/CIRCUITPY")
    root = computer.mount(make_drive(tmp_path / "media/CIRCUITPY1"))
    assert [drive.root for drive in find_drives()] == [root]


def test_a_drive_mounted_twice_is_one_drive(computer, drive, tmp_path):
    (tmp_path / "again").symlink_to(drive)
    computer.mount(drive)
    computer.mount(tmp_path / "again")
    assert len(find_drives()) == 1


@pytest.fixture
def two_drives(computer, tmp_path):
    first = make_drive(tmp_path / "A")
    return computer.mount(first), computer.mount(make_drive(tmp_path / "B", uid="0B" * 8))


@pytest.mark.parametrize("words", [["--yes"], []])
def test_two_devices_are_listed_and_never_guessed_between(fuss, two_drives, words):
    result = fuss("flash", "--offline", *words)
    assert result.status == 1
    assert "--drive" in result.err
    for root in two_drives:
        assert str(root) in result.text
        assert game_on(root) == {}


def test_with_two_devices_the_answer_chooses(fuss, two_drives):
    assert fuss("flash", "--offline", typed="\n3\n2\n").status == 0
    assert [game_on(root) for root in two_drives] == [{}, small_release(PICO)]


def test_with_two_devices_a_port_chooses(fuss, two_drives, plug_in):
    device = plug_in(two_drives[1], uid="0B" * 8)
    assert fuss("flash", "--offline", "--yes", "--port", device.port).status == 0
    assert [game_on(root) for root in two_drives] == [{}, small_release(PICO)]


@pytest.mark.parametrize("files", [{}, {"thesis.txt": b"x"}, {"boot_out.txt": b"my notes"}])
@pytest.mark.parametrize("undo", [[], ["--undo"]])
def test_a_folder_that_is_no_circuitpython_drive_is_refused(fuss, tmp_path, files, undo):
    folder = put(tmp_path / "CIRCUITPY", files)
    result = fuss("flash", "--drive", folder, "--device", "macropad", "--yes", "--offline", *undo)
    assert result.status == 1
    assert f"{folder} is not a CircuitPython drive" in result.err
    assert files_in(folder) == files


@pytest.mark.parametrize("content", [b"", bytes(120)], ids=["no bytes", "zeros"])
@pytest.mark.parametrize("command", [["flash", "--yes"], ["doctor"], ["flash", "--undo"]])
def test_an_empty_boot_out_is_called_empty_with_the_fix(computer, fuss, drive, content, command):
    computer.mount(put(drive, {"boot_out.txt": content}))
    for result in (fuss(*command), fuss(*command, "--drive", drive)):
        assert result.status == 1
        assert "boot_out.txt is empty" in result.text
        assert "plug it in again" in result.text


def test_wsl_is_told_how_to_mount_the_drive_or_to_pass_it(fuss, monkeypatch):
    run_on(monkeypatch, "Linux", "5.15.167.4-microsoft-standard-WSL2")
    result = fuss("flash", "--offline", "--yes")
    assert result.status == 1
    assert "sudo mount -t drvfs E: /mnt/e" in result.err
    assert "--drive /mnt/e" in result.err


def test_a_port_without_a_drive_means_that_it_is_not_mounted(computer, fuss, monkeypatch):
    run_on(monkeypatch, "Linux")
    computer.list_port("no-such-port")
    assert "its drive is not mounted" in fuss("flash", "--offline", "--yes").err


@pytest.mark.parametrize("version", ["9.2.0", "9.2.9", "10.0.0-beta.2", "10.12.1"])
def test_supported_circuitpython_releases_are_left_alone(flash, drive, version):
    make_drive(drive, version=version)
    assert flash().status == 0


@pytest.mark.parametrize("version", ["8.2.10", "9.1.4", "11.0.0"])
def test_a_wrong_circuitpython_is_caught_before_the_copy_with_the_version_needed(
    flash, drive, version
):
    make_drive(drive, board_id=MACROPAD, version=version)
    result = flash()
    assert result.status == 1
    assert f"CircuitPython {version} is too" in result.err
    assert "needs 9.2 or 10.x" in result.err
    assert find_device("macropad").bootloader in result.err
    assert "BOOTSEL" not in result.err
    assert game_on(drive) == {}


def test_a_circuitpython_too_old_to_give_a_board_id_gets_every_devices_advice(flash, drive):
    put(drive, {"boot_out.txt": b"Adafruit CircuitPython 6.3.0 on 2021-06-01; Raspberry Pi Pico"})
    result = flash()
    assert "6.3.0 is too old" in result.err
    assert PICO.bootloader in result.err


def test_micropython_is_told_how_to_reach_the_bootloader(computer, fuss):
    computer.list_port("not-to-be-opened", interface=None, vid=0x2E8A, pid=5)
    result = fuss("flash", "--offline", "--yes", "--device", "pico-lcd13")
    assert result.status == 1
    assert "not-to-be-opened runs MicroPython" in result.err
    assert PICO.bootloader in result.err


def test_micropython_on_a_named_port_is_recognised(fuss, plug_in):
    device = plug_in(listed=False, python="micropython")
    assert "runs MicroPython" in fuss("flash", "--offline", "--yes", "--port", device.port).err


@pytest.mark.parametrize("runs", ["old CircuitPython", "MicroPython"])
def test_flashing_carries_on_once_the_bootloader_appears(computer, fuss, blank, tmp_path, runs):
    bootloader = computer.mounts.pop()
    words = ["--uf2", put(tmp_path, {"cp.uf2": make_uf2(MACROPAD)}) / "cp.uf2"]
    if runs == "MicroPython":
        computer.list_port("not-to-be-opened", uid="", interface=None, manufacturer="MicroPython")
        words += ["--device", "macropad"]
    else:
        computer.mount(make_drive(tmp_path / "OLD", board_id=MACROPAD, version="8.0.0"))

    class Autoplayer:
        def readline(self):
            computer.mounts[:] = [bootloader]
            return "\n"

    result = fuss("flash", "--offline", *words, typed=Autoplayer())
    assert result.status == 0
    assert "knob" in result.out
    assert game_on(blank.drive) == small_release(find_device("macropad"))
