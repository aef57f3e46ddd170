TITLE = "Adafruit MacroPad RP2040"
BOARD_ID = "adafruit_macropad_rp2040"
BOOTLOADER = "Hold the MacroPad's knob down while you press the reset button on its side."

SCREEN = (128, 64)
MONO = True

BUTTONS = {
    "KEY4": "x",
    "KEY5": "info",
    "KEY6": "y",
    "KEY7": "b",
    "KEY8": "up",
    "KEY9": "a",
    "KEY10": "left",
    "KEY11": "down",
    "KEY12": "right",
    "ENCODER_SWITCH": "a",
}
ENCODER = ("ENCODER_B", "ENCODER_A")  # in this order, clockwise counts up
KEY_LEGEND = ("...", "XIY", "BUA", "LDR")  # the keys are blank, so the game draws a map

NEOPIXEL = "NEOPIXEL"
LED_COUNT = 12
LED_ORDER = "GRB"
KEY_LEDS = {"x": 3, "info": 4, "y": 5, "b": 6, "up": 7, "a": 8, "left": 9, "down": 10, "right": 11}

SPEAKER = "SPEAKER"
SPEAKER_ENABLE = "SPEAKER_ENABLE"
