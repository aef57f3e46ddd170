"""Ilitek's ILI9341.

From Adafruit_CircuitPython_ILI9341, and TFT_eSPI's ILI9341_Init.h and ILI9341_Rotation.h.
"""

from fuss_tools.hardware.panels.lcd import Lcd, lcd_start


class Ili9341(Lcd):
    MEMORY = (240, 320)
    USUAL_START = lcd_start(0x38)  # landscape
