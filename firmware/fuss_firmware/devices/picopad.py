TITLE = "Pajenicko Picopad"
BOARD_ID = "pajenicko_picopad"
BOOTLOADER = "Switch the Picopad off, then hold BOOTSEL on its back while you switch it on."

SCREEN = (320, 240)

BUTTONS = {
    "SW_UP": "up",
    "SW_RIGHT": "right",
    "SW_DOWN": "down",
    "SW_LEFT": "left",
    "SW_A": "a",
    "SW_B": "b",
    "SW_X": "x",
    "SW_Y": "y",
}

NEOPIXEL = "D0"  # optional, on the side connector
LED_COUNT = 8
LED_ORDER = "GRB"

SPEAKER = "AUDIO"
