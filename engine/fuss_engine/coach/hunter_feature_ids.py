"""The numbers of the hunter's features. The build fills them in, so the chip never loads this."""

# Each kind of feature owns a run of numbers, which ends where the next kind begins.
HOUSE_REACH = 0  # level by safe steps
HOUSE_CLEARANCE = 35  # level by clearance
SLEEPER = 56  # level by safe steps by clearance
ALARMS_LEFT = 80
LEVEL_COUNT = 90  # how many houses share each level, and so its jumps
HOUSE_COUNT = 110
CHASER_GAP = 114
MY_PLIGHT = 119
SOLO_FEATURES = 234
PARTNERS_PLIGHT = 237
PARTNER = 355
PANIC = 360
CHASER_COUNT = 365
DUO_FEATURES = 370

# The parts of one player's plight.
THREAT = 0  # footing by the nearest chaser's distance
CHASER = 32  # nearest to fourth nearest, by distance
EXIT = 54  # sheltered or not, by safety
JUMP_SAFETY = 72  # the best, from this level and from the next
ROOM = 92
NEXT_HOUSE = 100  # asleep, in safe steps
NEAREST_HOUSE = 108  # asleep, by the streets
BYSTANDER = 115  # the other player's aliens
