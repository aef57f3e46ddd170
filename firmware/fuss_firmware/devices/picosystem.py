TITLE = "Pimoroni PicoSystem"
BOARD_ID = "pimoroni_picosystem"
BOOTLOADER = "Switch the PicoSystem off, then hold X while you press the power button."

SCREEN = (240, 240)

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

RGB_LED = ("LED_R", "LED_G", "LED_B")

SPEAKER = "AUDIO"
