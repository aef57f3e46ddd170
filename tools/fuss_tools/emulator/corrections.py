"""Two places where rp2040py 0.3.6 differs from a real chip and a real computer."""

from collections.abc import Callable

from rp2040py.rp2040 import RP2040
from rp2040py.usb.cdc import USBCDC

_NANOS_IN_A_MS = 1_000_000
_CONTROL_ENDPOINT = 0


def send_no_empty_packets(mcu: RP2040, cdc: USBCDC) -> None:
    """Its USB host answers every read of the serial port at once, even with nothing to send.

    The chip then spends a quarter of its time on empty packets. A real host waits for data.
    """
    usb = mcu.usb_ctrl
    answer, reset = usb.on_endpoint_read, usb.on_reset
    assert answer and reset
    waiting: list[tuple[int, int]] = []

    def on_read(endpoint: int, size: int) -> None:
        if endpoint == _CONTROL_ENDPOINT or cdc.tx_fifo.item_count:
            answer(endpoint, size)
        else:
            waiting.append((endpoint, size))

    def on_reset() -> None:
        waiting.clear()
        reset()

    def answer_if_there_is_data() -> None:
        if waiting and cdc.tx_fifo.item_count:
            answer(*waiting.pop(0))

    usb.on_endpoint_read, usb.on_reset = on_read, on_reset
    _every_ms(mcu, answer_if_there_is_data)


def wake_for_a_pending_interrupt(mcu: RP2040) -> None:
    """Its WFI instruction sleeps even if an interrupt is pending already, as a real one does not.

    When that interrupt is CircuitPython's tick, no other follows, and the chip sleeps for ever.
    """
    core = mcu.core

    def wake() -> None:
        if core.pending_interrupts & core.enabled_interrupts:
            core.waiting = False

    _every_ms(mcu, wake)


def _every_ms(mcu: RP2040, task: Callable[[], None]) -> None:
    def run() -> None:
        task()
        alarm.schedule(_NANOS_IN_A_MS)

    alarm = mcu.clock.create_alarm(run)
    alarm.schedule(_NANOS_IN_A_MS)
