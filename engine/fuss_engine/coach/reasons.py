"""Why a tip says what it does. The build fills these in, so the chip never loads them."""

WINS = 0  # the alarm that wakes the last house
WAKES_HOUSE = 1  # an alarm on a house below level 2
BUILDS_SHELTER = 2  # an alarm on a house that is awake already
HEADS_FOR_HOUSE = 3  # nearer to the target, to raise the alarm there
TAKES_SHELTER = 4  # onto level 2 or more, with a chaser close by
GETS_AWAY = 5  # the nearest chaser is further off than before
LURES_ALIENS = 6  # any other move or jump: it draws the chasers on
LEAST_RISK = 7  # every action has a risk, and none has less
SCORES = 8  # an alarm for its point: the hunter's, on any level but 1
CHANGES_PLAN = 9  # things have moved since the last tip, whose target is given up
