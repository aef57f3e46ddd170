"""A reset goes through the boot ROM, and then through CircuitPython's wait for safe mode."""

import pytest

RESETS_ONCE = """
    reason = microcontroller.cpu.reset_reason
    print(reason.name, supervisor.ticks_ms() + 65536 - 2**29)
    time.sleep(0.1)
    if reason is microcontroller.ResetReason.POWER_ON:
        microcontroller.reset()
"""


@pytest.mark.parametrize(("device", "pin"), [("macropad", "BUTTON"), ("picosystem", "SW_X")])
@pytest.mark.parametrize(
    ("pressed_at", "ending"),
    [(50, "the bootloader runs"), (1050, "safe mode"), (1150, "SOFTWARE 1000")],
)
def test_a_button_that_is_also_bootsel(program, device, pin, pressed_at, ending):
    machine = program(RESETS_ONCE, device)
    machine.run(pressed_at)
    machine.set_pin(pin, True)
    machine.run(2000)
    first, second = machine.serial.splitlines()
    assert (first, ending in second) == ("POWER_ON 0", True)


def test_any_other_button_may_be_held(program):
    machine = program(RESETS_ONCE)
    machine.set_button("y", True)
    machine.run(2000)
    assert machine.serial == "POWER_ON 0\nSOFTWARE 1000\n"


def test_a_reset_keeps_whole_blocks_that_were_written_over_old_ones(program):
    code = """
        if microcontroller.cpu.reset_reason.name == "POWER_ON":
            with open("log", "r+b") as file:
                file.write(b"k" * 512)
                file.write(b"lost")
                microcontroller.reset()
    """
    files = {"boot.py": b"import storage; storage.remount('/')", "log": bytes(1024)}
    machine = program(code, files=files)
    machine.run(2000)
    assert machine.chip.drive.files["log"] == b"k" * 512 + bytes(512)


def test_a_reset_loses_what_an_open_file_has_not_flushed(program):
    code = """
        if microcontroller.cpu.reset_reason.name == "POWER_ON":
            with open("log", "wb") as file:
                file.write(b"kept")
                file.flush()
                file.write(b" lost")
                microcontroller.reset()
    """
    machine = program(code, files={"boot.py": b"import storage; storage.remount('/')"})
    machine.run(2000)
    assert (machine.resets, machine.chip.drive.files["log"]) == (1, b"kept")
