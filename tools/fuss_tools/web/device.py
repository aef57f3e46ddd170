TITLE = "A web browser"
BOARD_ID = "browser"

SCREEN = (240, 240)

BUTTONS = {
    "UP": "up",
    "RIGHT": "right",
    "DOWN": "down",
    "LEFT": "left",
    "A": "a",
    "B": "b",
    "X": "x",
    "Y": "y",
}

NEOPIXEL = "NEOPIXEL"
LED_COUNT = 8
LED_ORDER = "RGB"

SPEAKER = "SPEAKER"
