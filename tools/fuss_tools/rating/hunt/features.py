"""`fuss_engine.coach.hunter_features` on flat arrays. A list here begins with its length."""

from fuss_engine.coach import hunter_feature_ids as kinds
from fuss_engine.coach.survey import CUT_OFF, ROOM_BANDS
from fuss_engine.rules import AWAKE_LEVEL
from fuss_tools.rating.hunt.rules import (
    ALIEN_COUNT,
    ALIENS,
    CHASING,
    DISTANCE,
    LEVELS,
    MOVER,
    PANIC,
    PLAYER_COUNT,
    PLAYERS,
    REDS,
    SIZE,
    WAYS,
    Bytes,
    Ints,
    chases_mover,
    compiled,
)

LONGEST_LIST = 256
NOTES = (4, 65)  # the shape of the working space, whose rows are:
_CLEARANCE, _STEPS, _PARTNERS_STEPS, _LIST = range(4)
_ROOM_BANDS = tuple(ROOM_BANDS)


@compiled
def survey(streets: Bytes, game: Bytes, notes: Ints) -> None:
    for space in range(game[SIZE]):
        clearance = CUT_OFF
        for alien in range(game[ALIEN_COUNT]):
            clearance = min(clearance, streets[game[ALIENS + alien], space, DISTANCE])
        notes[_CLEARANCE, space] = clearance
    if game[PLAYER_COUNT] == 2:
        _safe_steps(streets, game, 1 - game[MOVER], notes, notes[_PARTNERS_STEPS])


@compiled
def describe(streets: Bytes, game: Bytes, notes: Ints, found: Ints) -> None:
    me, steps, found[0] = game[MOVER], notes[_STEPS], 0
    _safe_steps(streets, game, me, notes, steps)
    _plight(streets, game, me, steps, notes[_LIST], kinds.MY_PLIGHT, found)
    chasers = 0
    for alien in range(game[ALIEN_COUNT]):
        chasers += chases_mover(game, alien)
        for other in range(alien):
            if chases_mover(game, alien) and chases_mover(game, other):
                one, two = game[ALIENS + alien], game[ALIENS + other]
                gap = 0 if one == two else streets[max(one, two), min(one, two), DISTANCE]
                _add(found, kinds.CHASER_GAP + min(gap, 4))
    if game[PLAYER_COUNT] == 2:
        partners = notes[_PARTNERS_STEPS]
        _plight(streets, game, 1 - me, partners, notes[_LIST], kinds.PARTNERS_PLIGHT, found)
        _add(found, kinds.PARTNER + min(streets[game[PLAYERS], game[PLAYERS + 1], DISTANCE], 4))
        _add(found, kinds.PANIC + min(game[PANIC], 4))
        _add(found, kinds.CHASER_COUNT + chasers - 1)
        for house in range(game[REDS]):
            steps[house] = min(steps[house], partners[house])
    alarms = 0
    for house in range(game[REDS]):
        level, turns, clearance = game[LEVELS + house], steps[house], notes[_CLEARANCE, house]
        _add(found, kinds.HOUSE_REACH + 5 * level + min(turns, 3) + (turns > 8))
        _add(found, kinds.HOUSE_CLEARANCE + 3 * level + min(clearance // 2, 2))
        if level < AWAKE_LEVEL:
            alarms += AWAKE_LEVEL - level
            band = max(0, min(clearance - 2, 2))
            _add(found, kinds.SLEEPER + 12 * level + 3 * min(turns, 3) + band)
    for rank in range(5):
        count = 0
        for house in range(game[REDS]):
            count += game[LEVELS + house] == AWAKE_LEVEL + rank
        _add(found, kinds.LEVEL_COUNT + 4 * rank + min(count, 3))
    _add(found, kinds.ALARMS_LEFT + min(alarms, 3 + alarms // 3))
    _add(found, kinds.HOUSE_COUNT + game[REDS] // 3)


@compiled
def _add(found: Ints, item: int) -> None:
    found[0] += 1
    found[found[0]] = item


@compiled
def _safe_steps(streets: Bytes, game: Bytes, player: int, notes: Ints, steps: Ints) -> None:
    frontier, origin = notes[_LIST], game[PLAYERS + player]
    for space in range(game[SIZE]):
        steps[space] = CUT_OFF
    steps[origin], frontier[0], frontier[1] = 0, 1, origin
    done, jumped = 0, 0b11
    while done < frontier[0]:
        done += 1
        space = frontier[done]
        exits, level, turns = streets[space, space], game[LEVELS + space], steps[space] + 1
        jumps = 0 if jumped >> level & 1 else game[REDS]
        jumped |= 1 << level
        for way in range(-exits[WAYS], jumps):  # the exits, and then the houses
            there = exits[WAYS - way] if way < 0 else way
            if steps[there] == CUT_OFF and (way < 0 or game[LEVELS + there] == level):
                sheltered = game[LEVELS + there] >= AWAKE_LEVEL
                if notes[_CLEARANCE, there] + sheltered >= 2 + turns // 3:
                    steps[there] = turns
                    _add(frontier, there)


@compiled
def _plight(
    streets: Bytes, game: Bytes, player: int, steps: Ints, away: Ints, first: int, found: Ints
) -> None:
    here, away[0] = game[PLAYERS + player], 0
    level, exits = game[LEVELS + here], streets[here, here]
    for alien in range(game[ALIEN_COUNT]):
        distance = streets[game[ALIENS + alien], here, DISTANCE]
        if game[CHASING + alien] == player:
            _add(away, distance)
            for at in range(away[0], 1, -1):
                away[at - 1], away[at] = min(away[at - 1], away[at]), max(away[at - 1], away[at])
        elif distance < 3:
            _add(found, first + kinds.BYSTANDER + distance)
    _add(found, first + kinds.THREAT + 4 * (level + (here < game[REDS])) + min(away[1], 3))
    _add(found, first + kinds.CHASER + min(away[1], 6))
    for rank in range(1, min(away[0], 4)):
        _add(found, first + kinds.CHASER + 1 + 5 * rank + max(1, min(away[rank + 1], 5)))
    for way in range(1, exits[WAYS] + 1):
        there = exits[WAYS + way]
        sheltered = game[LEVELS + there] >= AWAKE_LEVEL
        _add(found, first + kinds.EXIT + 9 * sheltered + _safety(streets, game, player, there))
    for alarms in range(2):
        best = -1
        for house in range(game[REDS]):
            if game[LEVELS + house] == level + alarms >= AWAKE_LEVEL and house != here:
                best = max(best, _safety(streets, game, player, house))
        _add(found, first + kinds.JUMP_SAFETY + 10 * alarms + best + 1)
    room, next_house, nearest_house = 0, 7, 6
    for space in range(game[SIZE]):
        room += steps[space] != CUT_OFF
    for house in range(game[REDS]):
        if game[LEVELS + house] < AWAKE_LEVEL:
            next_house = min(next_house, steps[house])
            nearest_house = min(nearest_house, streets[here, house, DISTANCE])
    _add(found, first + kinds.ROOM + _ROOM_BANDS[min(room, 18)])
    _add(found, first + kinds.NEXT_HOUSE + next_house)
    _add(found, first + kinds.NEAREST_HOUSE + nearest_house)


@compiled
def _safety(streets: Bytes, game: Bytes, player: int, space: int) -> int:
    nearest = second = CUT_OFF
    for alien in range(game[ALIEN_COUNT]):
        scale = 1 if game[CHASING + alien] == player else 3
        distance = streets[game[ALIENS + alien], space, DISTANCE] * scale
        nearest, second = min(nearest, distance), min(second, max(nearest, distance))
    if 1 <= nearest <= 2:
        return 2 * nearest - 2 + min(second, 3)
    return 3 + min(nearest, 5) if nearest else 0
