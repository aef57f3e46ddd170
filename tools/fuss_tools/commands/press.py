"""fuss press"""

import io
from argparse import ArgumentParser, Namespace

from fuss_tools.commands.arguments import Output, whole_number
from fuss_tools.commands.options import add_device, add_from_option, add_simulator_options
from fuss_tools.devices import Device, find_device
from fuss_tools.errors import FussError, did_you_mean, quoted, say
from fuss_tools.outputs.guard import PICTURE
from fuss_tools.playing.from_record import practice_from
from fuss_tools.playing.session import play_session, raise_if_crashed
from fuss_tools.saves.state import State
from fuss_tools.simulator.machine import Machine

_KNOB = {"clockwise": 1, "anticlockwise": -1}
_HOLD_MS = 50
_LONGEST_GAP_MS = 600_000


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_device(parser)
    add_simulator_options(parser, "a scratch one")
    add_from_option(parser)
    add(
        "--gap",
        type=whole_number(1, _LONGEST_GAP_MS),
        metavar="MS",
        help="simulated ms from one press to the next (default: wait for the screen to rest)",
    )
    add("--screenshot", type=Output(PICTURE), metavar="PNG", help="save the last screen")
    add("buttons", nargs="*", metavar="BUTTON", help="up, right, down, left, a, b, x, y, ...")


def run(arguments: Namespace) -> int:
    device = find_device(arguments.device)
    buttons = [_button(name, device) for name in arguments.buttons]
    practice = practice_from(arguments.start, arguments.seed)
    state = State(arguments.state) if arguments.state else None
    with play_session(
        "fuss press", device, state, (), arguments.seed, arguments.record, practice
    ) as machine:
        machine.settle()
        for button in buttons:
            _press(machine, button, arguments.gap)
        machine.settle()
        say(machine.text())
        if arguments.screenshot:
            png = io.BytesIO()
            machine.screen().save(png, "PNG")
            arguments.guard.write(arguments.screenshot, png.getvalue())
        raise_if_crashed(machine)
    return 0


def _button(name: str, device: Device) -> str:
    known = list(dict.fromkeys(device.buttons.values()))
    if "ENCODER" in device.values:
        known += _KNOB
    if name.lower() not in known:
        hint = did_you_mean(name, known) or f"; it has {', '.join(known)}"
        raise FussError(f"{device.name} has no button {quoted(name)}{hint}")
    return name.lower()


def _press(machine: Machine, button: str, gap: int | None) -> None:
    hold = _HOLD_MS if gap is None else min(_HOLD_MS, gap / 2)
    if button in _KNOB:
        machine.turn_knob(_KNOB[button])
    machine.set_button(button, True)
    machine.run(hold)
    machine.set_button(button, False)
    if gap is None:
        machine.settle()
    else:
        machine.run(gap - hold)
