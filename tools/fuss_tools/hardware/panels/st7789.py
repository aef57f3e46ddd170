"""Sitronix's ST7789.

From Adafruit_CircuitPython_ST7789, and TFT_eSPI's ST7789_Defines.h and ST7789_Rotation.h.
"""

from fuss_tools.hardware.panels.lcd import Lcd, lcd_start


class St7789(Lcd):
    MEMORY = (240, 320)
    USUAL_START = lcd_start(0xC0, inverted=True)
    UNSELECTED_NEEDS_HIGH_CLOCK = True  # TFT_eSPI drives it in SPI mode 3 for such modules
