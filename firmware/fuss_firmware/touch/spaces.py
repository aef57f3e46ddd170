"""What can be touched on the map: the spaces to act on, and the aliens to pass."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL
from fuss_firmware.buttons import DIRECTIONS, LEFT, RIGHT, A, B
from fuss_firmware.touch.targets import PICK, Target, steps
from fuss_firmware.touch.touch_input import Offer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_firmware.play.aim import Aim
    from fuss_firmware.play.stage import Stage

_REACH: Final = 12 if SMALL else 24  # of a near miss
_ROOF: Final = 4 if SMALL else 8  # a house stands above its space
# Picks that are no action.
_MISS: Final = PICK + 255
_OTHER_LEVEL: Final = PICK + 254


def offer_actions(stage: Stage, aim: Aim) -> None:
    """A tap on a space aims, and a tap on the aimed one goes."""
    presses, position, targets = _presses_by_space(stage, aim), aim.position, []
    is_awake_here = position.level(aim.options.here) >= rules.AWAKE_LEVEL
    for space in range(position.board.size):
        (x, y), is_house = stage.file.centre(space), space < len(position.levels)
        roof = _ROOF if is_house else 0
        box = x, stage.view.group.y + y - roof, 1, 1 + roof
        if space in presses:
            targets.append(Target(box, presses[space], _REACH))
        else:  # a tap right on it is no near miss of its neighbour
            means_jump = is_house and is_awake_here and space != aim.options.here
            targets.append(Target(box, (_OTHER_LEVEL if means_jump else _MISS,), _REACH // 3))
    stage.console.touch.offer = Offer(targets, _MISS)


def take_pick(stage: Stage, aim: Aim, press: int) -> None:
    if press not in (_MISS, _OTHER_LEVEL):
        aim.set(press - PICK)
        return
    aim.refuse(translate("touch.miss" if press == _MISS else "touch.other_level"))
    for space in _presses_by_space(stage, aim):
        if space != aim.options.here:
            aim.marks.show_target(space)


def _presses_by_space(stage: Stage, aim: Aim) -> dict[int, list[int]]:
    options, presses = aim.options, {}
    for action in options.jumps + ([rules.ALARM + options.here] if options.can_alarm else []):
        presses[action & rules.SPACE] = [PICK + action]
    for direction in DIRECTIONS:  # a house next door is walked to
        if (space := stage.file.exit(options.here, direction)) != NOTHING:
            presses[space] = [B, direction] if options.picks_house(aim.action) else [direction]
    if aim.action != NOTHING:
        presses[aim.action & rules.SPACE] = [A]
    return presses


def offer_aliens(stage: Stage, choices: Sequence[int | None], selected: int) -> None:
    """A tap on an alien picks it to be passed, and a second one passes it."""
    targets = []
    for at, alien in enumerate(choices):
        if alien is not None:
            _, x, y = stage.view.spots[alien]
            presses = steps(at - selected, LEFT, RIGHT) or [A]
            targets.append(Target((x, stage.view.group.y + y, 1, 1), presses, _REACH))
    stage.console.touch.offer = Offer(targets)


def offer_next_order(stage: Stage) -> None:
    """A tap on the map shows the next order."""
    stage.console.touch.offer = Offer((), RIGHT)
