"""Where each setting is in the settings record. A setting's value is the number of a choice."""

LANGUAGE, SOUND, LIGHTS, SPEED, SHOW_RISK, ONE_PRESS, ASK_ORDER, DASH = range(8)
INITIALS = 8  # the three letters last entered

CHOICES = (2, 2, 4, 4, 2, 2, 2, 2)
DEFAULTS = bytes((0, 1, 2, 1, 1, 0, 1, 0)) + b"AAA\0"

BRIGHTNESS = (0, 0.25, 0.5, 1)
PERCENT_OF_TIME = (170, 100, 50, 0)
