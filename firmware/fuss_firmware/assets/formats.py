"""What the firmware and its build must agree on, about text and pictures."""

# Text is bytes, one for each glyph, because CircuitPython walks through a str slowly.
FIRST_GLYPH = 32
FIRST_ACCENTED = 127
FIRST_ICON = 224  # from here on, the tiles of the pieces sheet

WIDEST_TEXT = 28
CAPTION_ROWS = 3  # below a lesson's map
# A lesson's action, pass, roll and caption; where the aliens stand, and the caption if they do not.
LESSON_STEP = "<BBBH6sH"

MAP_TILE = 8  # a map is kept as square tiles, and each different tile only once
SPARE_KEY = 64  # added to an exit, under a key that is not the best one for it
MAP_BORDER = 8  # above a large map and at its sides; it is left black, which costs no time to draw
# At 128x64 a house opens up round one piece, two small ones, or more, and is then so wide.
HOUSE_FOR_ONE, HOUSE_FOR_TWO, HOUSE_FOR_MORE = 19, 23, 31
OPEN_HOUSE_WALL = 5  # its left wall, which bears its level
NOTHING = 255  # in a byte that could hold a space, an action, an alien or a roll

UNRATED, GENTLE, FAIR, TOUGH, HARD = range(5)
UNWON, WIN, BRONZE, SILVER, GOLD = range(5)
