"""Models of display controllers, each a class that is named as in a device file's PANEL.

Its facts come from the outside sources that it names, and never from the firmware's table.
"""

from fuss_tools.hardware.panels.lcd import Lcd
from fuss_tools.hardware.panels.oled import Oled

CONTROLLERS = {c.__name__.lower(): c for c in (*Lcd.__subclasses__(), *Oled.__subclasses__())}
