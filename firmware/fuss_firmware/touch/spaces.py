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
_MISS: Final = PICK + NOTHING
_ROOF: Final = 4 if SMALL else 8  # a house stands above its space


def offer_actions(stage: Stage, aim: Aim) -> None:
    """A tap on a space aims, and a tap on the aimed one goes."""
    options, presses = aim.options, {}
    for action in options.jumps + ([rules.ALARM + options.here] if options.can_alarm else []):
        presses[action & rules.SPACE] = [PICK + action]
    for direction in DIRECTIONS:  # a house next door is walked to
        if (space := stage.file.exit(options.here, direction)) != NOTHING:
            presses[space] = [B, direction] if options.picks_house(aim.action) else [direction]
    if aim.action != NOTHING:
        presses[aim.action & rules.SPACE] = [A]
    targets = []
    for space in range(aim.position.board.size):
        x, y = stage.file.centre(space)
        roof = _ROOF if space < len(aim.position.levels) else 0
        box = x, stage.view.group.y + y - roof, 1, 1 + roof
        if space in presses:
            targets.append(Target(box, presses[space], _REACH))
        else:  # a tap right on it is no near miss of its neighbour
            targets.append(Target(box, (_MISS,), _REACH // 3))
    stage.console.touch.offer = Offer(targets, _MISS)


def take_pick(aim: Aim, action: int) -> None:
    if action == NOTHING:
        aim.refuse(translate("touch.too_far"))
        aim.marks.show_keys(aim.options.here)
    else:
        aim.set(action)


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
