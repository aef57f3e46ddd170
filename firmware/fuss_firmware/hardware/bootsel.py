"""The buttons that are also BOOTSEL. A reset while one is down ends in the bootloader."""

import time

import board
import digitalio

_PINS = {
    "adafruit_macropad_rp2040": "BUTTON",
    "pimoroni_picosystem": "SW_X",
    "tinycircuits_thumby_color": "BUTTON_DOWN",
}
_BOUNCE_SECONDS = 0.03


def wait_until_let_go() -> None:
    """For boot.py. The button cannot be stuck, or the chip would not have got that far."""
    if name := _PINS.get(board.board_id):
        button = digitalio.DigitalInOut(getattr(board, name))
        button.switch_to_input(digitalio.Pull.UP)
        seen_released = 0
        while seen_released < 2:  # once could be a bounce
            time.sleep(_BOUNCE_SECONDS)
            seen_released = seen_released + 1 if button.value else 0
