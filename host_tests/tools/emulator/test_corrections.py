import pytest
from rp2040py.rp2040 import RP2040
from rp2040py.usb.cdc import USBCDC

from fuss_tools.emulator import corrections

MS = 1_000_000
RAM = 0x20000000
WFI = 0xBF30
TIMER_IRQ = 0
SERIAL_OUT = 2


def asleep_after_wfi(is_pending):
    """As CircuitPython idles: with interrupts masked."""
    mcu = RP2040()
    corrections.wake_for_a_pending_interrupt(mcu)
    mcu.core.pm, mcu.core.enabled_interrupts = True, 1 << TIMER_IRQ
    mcu.set_interrupt(TIMER_IRQ, is_pending)
    mcu.write_uint16(RAM, WFI)
    mcu.core.pc = RAM
    mcu.core.execute_instruction()
    mcu.clock.tick(MS)
    return mcu.core.waiting


def test_the_core_sleeps_only_if_no_interrupt_is_pending():
    assert (asleep_after_wfi(False), asleep_after_wfi(True)) == (True, False)


@pytest.fixture
def reading():
    """A chip that has begun to read its serial port, the host's end, and the packets sent."""
    mcu, packets = RP2040(), []
    cdc = USBCDC(mcu.usb_ctrl)
    cdc._out_endpoint = SERIAL_OUT  # as enumeration would find it
    mcu.usb_ctrl.endpoint_read_done = lambda _endpoint, data: packets.append(bytes(data))
    corrections.send_no_empty_packets(mcu, cdc)
    mcu.usb_ctrl.on_endpoint_read(SERIAL_OUT, 64)
    return mcu, cdc, packets


def test_the_host_answers_a_read_only_once_it_has_data(reading):
    mcu, cdc, packets = reading
    mcu.clock.tick(5 * MS)
    assert packets == []
    cdc.send_serial_byte(ord("a"))
    mcu.clock.tick(5 * MS)
    assert packets == [b"a"]


def test_a_read_from_before_a_reset_is_never_answered(reading):
    mcu, cdc, packets = reading
    mcu.enter_reset()
    cdc._out_endpoint = SERIAL_OUT
    cdc.send_serial_byte(ord("a"))
    mcu.clock.tick(5 * MS)
    assert packets == []
