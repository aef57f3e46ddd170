"""Sitronix's ST7735R and ST7735S.

From Adafruit_CircuitPython_ST7735R, TFT_eSPI's ST7735_Rotation.h and the Sprig's own firmware.
"""

from fuss_tools.hardware.panels.lcd import Lcd, lcd_start


class St7735(Lcd):
    MEMORY = (132, 162)  # which leaves room for the offsets of the "green tab" modules
    USUAL_START = lcd_start(0xC8)
