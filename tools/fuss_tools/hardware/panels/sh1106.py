"""Sino Wealth's SH1106. It is written a page at a time, and is four columns wider than its glass.

From Adafruit_CircuitPython_DisplayIO_SH1106, and the class `sh1106` of luma.oled.
"""

from fuss_tools.hardware.panels.oled import Oled

_CONVERTER = 0xAD


class Sh1106(Oled):
    MEMORY = (132, 64)
    USUAL_START = b"\xa1\0\xc8\0\xa6\0\xaf\0"
    USUAL_COLSTART = 2
    ARGUMENT_COUNTS = Oled.ARGUMENT_COUNTS | {_CONVERTER: 1}
