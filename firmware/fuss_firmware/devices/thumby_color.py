TITLE = "TinyCircuits Thumby Color"
BOARD_ID = "tinycircuits_thumby_color"
BOOTLOADER = "Switch the Thumby Color off, then hold its pad down while you switch it on."

SCREEN = (128, 128)

BUTTONS = {
    "BUTTON_UP": "up",
    "BUTTON_RIGHT": "right",
    "BUTTON_DOWN": "down",
    "BUTTON_LEFT": "left",
    "BUTTON_A": "a",
    "BUTTON_B": "b",
    "BUTTON_BUMPER_LEFT": "x",
    "BUTTON_BUMPER_RIGHT": "y",
    "BUTTON_MENU": "info",
}

RGB_LED = ("LED_R", "LED_G", "LED_B")
LEDS_INVERTED = True

# No SPEAKER: its pin needs the PWM channel that CircuitPython gives to the backlight.
