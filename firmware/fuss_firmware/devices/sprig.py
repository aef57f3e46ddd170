TITLE = "Hack Club Sprig"
BOARD_ID = "hack_club_sprig"
BOOTLOADER = "Switch the Sprig off, then hold BOOTSEL on its Pico while you plug it in."

SCREEN = (160, 128)

BUTTONS = {
    "BUTTON_W": "up",
    "BUTTON_D": "right",
    "BUTTON_S": "down",
    "BUTTON_A": "left",
    "BUTTON_L": "a",
    "BUTTON_K": "b",
    "BUTTON_I": "x",
    "BUTTON_J": "y",
}
KEY_LEGEND = (".X.", "Y.A", ".B.")  # the buttons on the right are marked I, J, K and L

PLAIN_LEDS = ("WHITE_LED", "BLUE_LED")
