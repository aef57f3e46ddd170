"""The real mpremote against real CircuitPython on an emulated RP2040.

These take minutes, and run only when FUSS_UF2 names the CircuitPython for one of our devices.
"""

import os
from pathlib import Path

import pytest

from fuss_firmware.saves import log
from fuss_tools.devices import shipped_devices
from fuss_tools.emulator.cable import Cable
from fuss_tools.emulator.rig import Rig
from fuss_tools.errors import FussError
from fuss_tools.flashing import serial_link
from fuss_tools.flashing.uf2 import check_uf2
from fuss_tools.flashing.update import guard_program
from support.drives import files_in, put

pytestmark = pytest.mark.skipif(not os.environ.get("FUSS_UF2"), reason="FUSS_UF2 is not set")

# It stands in for the game, which would take the emulator much longer to start each time.
PROGRAM = b"""\
import gc, microcontroller, time
if microcontroller.nvm[4095] == 0:
    raise ValueError("made to crash")
print("FUSS 0.0.0 ready,", gc.mem_free(), "bytes free")
while True:
    time.sleep(1)
"""


@pytest.fixture(scope="module")
def uf2():
    return Path(os.environ["FUSS_UF2"])


@pytest.fixture(scope="module")
def device(uf2):
    for device in shipped_devices():
        try:
            check_uf2(uf2.read_bytes(), device.board_id, str(uf2))
        except FussError:
            continue
        return device
    pytest.fail(f"{uf2} is for none of our devices")


def powered_on(uf2, device, files, until):
    rig = Rig(uf2, device, files)
    rig.skip_safe_mode_wait()
    rig.run(12_000, until=until)
    assert until in rig.serial, rig.console()
    return rig


@pytest.fixture(scope="module")
def cable(uf2, device):
    cable = Cable(powered_on(uf2, device, {"code.py": PROGRAM}, until=b"code.py"))
    yield cable
    cable.unplug()


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The emulator is some forty times slower than the chip."""
    monkeypatch.setattr(serial_link, "ANSWER_SECONDS", 40)
    monkeypatch.setattr(serial_link, "RESET_SECONDS", 10)
    monkeypatch.setattr(serial_link, "RETURN_SECONDS", 600)
    monkeypatch.setattr(serial_link, "QUIET_SECONDS", 10)
    monkeypatch.setattr(serial_link, "START_SECONDS", 300)


def test_identify_and_restart(cable, device):
    with serial_link.Link(cable.port) as connection:
        identity = connection.identify()
        assert (identity.board_id, len(identity.uid)) == (device.board_id, 16)
        assert identity.version.startswith(("9.", "10."))
        assert (connection.has_file("code.py"), connection.has_file("code.txt")) == (True, False)
        assert serial_link.start_game(connection).startswith("FUSS 0.0.0 ready")


def test_restore_and_backup(computer, fuss, cable, tmp_path):
    saves = [(log.header() + log.record(log.GAME_OVER) * n).ljust(4096, b"\xff") for n in (1, 2)]
    for save in saves:  # the first goes onto erased flash, and the second needs an erase
        put(tmp_path, {"in.bin": save})
        assert fuss("restore", tmp_path / "in.bin", "--port", cable.port).status == 0
        assert cable.rig.nvm == save
    assert list(files_in(computer.data).values()) == saves[:1]
    assert fuss("backup", tmp_path / "out.bin", "--port", cable.port).status == 0
    assert (tmp_path / "out.bin").read_bytes() == saves[1]


def test_a_reset_of_the_chip_and_then_a_crash(cable):
    with serial_link.Link(cable.port) as connection:
        connection.write_nvm(bytes(4096))
        connection.reset(connection.identify().uid)
        assert connection.run("import microcontroller as m\nprint(m.cpu.reset_reason)").endswith(
            ("SOFTWARE", "WATCHDOG")
        )
        with pytest.raises(FussError, match=r"(?s)crashed.*line 3.*ValueError: made to crash$"):
            serial_link.start_game(connection)
    with serial_link.Link(cable.port) as connection:
        connection.write_nvm(b"\xff" * 4096)


def test_the_guard_shows_its_message_in_place_of_a_half_copied_game(uf2, device, tmp_path):
    files = {"code.txt": guard_program(device), "code.py": PROGRAM, "boot.py": b"try:\n    os.st"}
    # The status bar names the running file once USB is up, which can be after the message.
    rig = powered_on(uf2, device, files, until=b"code.txt")
    rig.run(1000 if device.panel_pins else 200)
    screen = rig.screen()
    screen.save(tmp_path / "guard.png")
    assert "ready" not in rig.console()
    assert "Error" not in rig.console().rpartition("code.txt")[2]
    lit = screen.convert("1").crop((0, 16, 128, screen.height)).histogram()[255]
    assert 400 < lit < 3000  # a few rows of text below the status bar


def test_formatting_empties_the_drive_and_leaves_the_save(uf2, device):
    cable = Cable(powered_on(uf2, device, {"code.py": PROGRAM, "mine.txt": b""}, until=b"code.py"))
    try:
        cable.rig.nvm = save = log.header().ljust(4096, b"\xff")
        with serial_link.Link(cable.port) as connection:
            connection.format_drive(connection.identify().uid)
            assert (connection.has_file("mine.txt"), connection.has_file("boot_out.txt")) == (
                False,
                True,
            )
            assert connection.read_nvm(4096) == save
    finally:
        cable.unplug()
